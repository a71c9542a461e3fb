// Lays the articles out as pages, and links them to each other.
import { articlesOf, SECTIONS } from './articles.mjs'
import { describe } from './describe.mjs'
import { code, createAnchors, listOf, paragraphs, table } from './markdown.mjs'
import { TOPICS } from './topics.mjs'

/** @typedef {import('./articles.mjs').Article} Article */
/** @typedef {import('./read-surface.mjs').Item} Item */
/** @typedef {(typeof TOPICS)[number]} Topic */
/** @typedef {(target: Article, label?: string) => string} Link */

export const REFERENCE_FOLDER = 'docs/reference'

const NOTICE = '_Generated from the source and its comments by `npm run api`._'

const HOW_TO_READ = `A component from \`playset\` is both its key in a world and a JSX tag, whose props are its fields. The same component
from \`playset/core\` is only the key: it needs no React, and draws nothing.

A field's type is what you may give it. A read gives one form, such as a \`Vec3\` for a \`Vec3Like\`. A field that you leave
out has its default. A prop or member with a \`?\` is optional.`

/** What an item exposes, and what those do in turn. @param {Item[]} items */
function reachedFrom(items) {
  const reached = new Set(items.flatMap(({ exposes }) => exposes))
  for (const item of reached) for (const next of item.exposes) reached.add(next)
  return [...reached]
}

/**
 * The body of an article, and the other articles that it names.
 * @param {Article} article @param {Article[]} articles @param {Link} link
 */
async function write(article, articles, link) {
  const reached = reachedFrom(article.items).filter(({ kind, isValue }) => !isValue || kind === 'class')
  /** @param {string} name */
  const typeNamed = (name) => {
    const item = reached.find((item) => item.name === name)
    return articles.find((other) => other !== article && item && other.items.includes(item))
  }
  /** @type {Set<Article>} */
  const named = new Set()
  /** @type {Set<Article>} */
  const linked = new Set()
  /** @param {string} text */
  const mention = (text) => {
    // Less the names of members, and the article's own type parameters.
    const own = /^\w+ \w+<(.*?)>(?=\(| =| extends|$)/.exec(article.item.signatures[0]?.head ?? '')?.[1] ?? ''
    for (const [name] of text.matchAll(/\b[A-Z]\w*\b(?!\??: | in )/g)) {
      const target = !new RegExp(`(^|, |const )${name}\\b`).test(own) && typeNamed(name)
      if (target) named.add(target)
    }
  }
  const body = await describe(article, {
    mention,
    type(text) {
      mention(text)
      const names = new Set(text.match(/\b[A-Z]\w*/g))
      const target = names.size === 1 && !text.includes('=>') && typeNamed([...names][0])
      if (!target) return code(text)
      linked.add(target)
      return link(target, text)
    },
    value(name) {
      const target = articles.find(({ item }) => item.isValue && item.name === name)
      return target ? link(target) : code(name)
    },
  })
  const unlinked = [...named].filter((target) => !linked.has(target)).map((target) => link(target))
  return { named, text: paragraphs([body, unlinked.length > 0 && `See ${listOf(unlinked)}.`]) }
}

/** The exports, and of the other types those that a page names. @param {Article[]} articles */
async function neededOf(articles) {
  const needed = new Set(articles.filter(({ entries }) => entries.length > 0))
  for (const article of needed)
    for (const target of (await write(article, articles, () => '')).named) needed.add(target)
  return articles.filter((article) => needed.has(article))
}

/** @param {Topic} topic @param {Article[]} articles */
const sectionsOf = (topic, articles) =>
  SECTIONS.map((title) => ({
    title,
    members: articles.filter((article) => article.topic === topic && article.section === title),
  })).filter(({ members }) => members.length > 0)

/** @param {Article[]} articles */
function anchorsOf(articles) {
  /** @type {Map<Article, string>} */
  const anchors = new Map()
  for (const topic of TOPICS) {
    const anchorOf = createAnchors()
    anchorOf(topic.title)
    for (const { title, members } of sectionsOf(topic, articles)) {
      anchorOf(title)
      for (const article of members) anchors.set(article, anchorOf(article.heading))
    }
  }
  return anchors
}

/** @param {Topic} topic @param {Article[]} articles @param {Link} link */
async function topicPage(topic, articles, link) {
  const sections = sectionsOf(topic, articles)
  const guides = Object.entries(topic.guides).map(([title, file]) => `[${title}](../${file})`)
  const contents = sections
    .filter(({ members }) => members[0].entries.length > 0)
    .map(({ title, members }) => `- ${title}: ${members.map((article) => link(article)).join(', ')}`)
  const parts = [
    `# ${topic.title}`,
    NOTICE,
    `Part of the [API reference](README.md). For examples, read ${listOf(guides)}.`,
    contents.join('\n'),
  ]
  for (const { title, members } of sections) {
    parts.push(`## ${title}`)
    for (const article of members) {
      const from = article.entries.length > 0 ? `From ${listOf(article.entries.map(code))}.` : ''
      // A JSX element's article has the table already.
      const owner = articles.find(({ item }) => item.kind === 'jsx' && `${item.name}Props` === article.item.name)
      const text = owner ? `The props of ${link(owner)}.` : (await write(article, articles, link)).text
      parts.push(`### ${code(article.heading)}`, from, text)
    }
  }
  return paragraphs(parts)
}

/** @param {Article[]} articles @param {Link} link */
function indexPage(articles, link) {
  const topics = TOPICS.flatMap((topic) => {
    const rows = sectionsOf(topic, articles)
      .flatMap(({ members }) => members.filter(({ entries }) => entries.length > 0))
      .map((article) => [
        link(article),
        article.section.replace(/(?<=ss)es$|s$/, '').replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()),
        article.entries.map(code).join(', '),
        article.item.comment.split(/(?<=\.)\s/)[0],
      ])
    return [`## ${topic.title}`, table(['Export', 'Kind', 'From', 'Summary'], rows)]
  })
  const contents = TOPICS.map(({ title, file }) => `- [${title}](${file})`).join('\n')
  return paragraphs(['# API reference', NOTICE, contents, HOW_TO_READ, ...topics])
}

/** Each page's text, by its path from the root. @param {Item[]} items */
export async function referenceOf(items) {
  const articles = await neededOf(articlesOf(items))
  const anchors = anchorsOf(articles)
  /** @param {Topic} [here] @returns {Link} */
  const linkFrom =
    (here) =>
    (target, label = target.heading) =>
      `[${code(label)}](${target.topic === here ? '' : target.topic.file}#${anchors.get(target)})`

  /** @type {Record<string, string>} */
  const pages = { [`${REFERENCE_FOLDER}/README.md`]: `${indexPage(articles, linkFrom())}\n` }
  for (const topic of TOPICS) {
    pages[`${REFERENCE_FOLDER}/${topic.file}`] = `${await topicPage(topic, articles, linkFrom(topic))}\n`
  }
  return pages
}
