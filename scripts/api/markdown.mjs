import { format } from 'prettier'

/** @param {string} text */
export const code = (text) => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``)

/** @param {string[]} words */
export const listOf = (words) => new Intl.ListFormat('en-GB').format(words)

/** Leaves out the parts that are empty. @param {(string | false | undefined)[]} parts */
export const paragraphs = (parts) => parts.filter(Boolean).join('\n\n')

/** Unpadded, so that one long cell does not change every row. An empty column is left out. @param {string[]} titles @param {string[][]} rows */
export function table(titles, rows) {
  if (rows.length === 0) return ''
  const isUsed = titles.map((_, column) => rows.some((row) => row[column]))
  const line = (/** @type {string[]} */ cells) => {
    const used = cells.filter((_, column) => isUsed[column])
    return `| ${used.map((cell) => cell.replaceAll('|', '\\|').replace(/\s*\n\s*/g, ' ')).join(' | ')} |`
  }
  return [titles, titles.map(() => '---'), ...rows].map(line).join('\n')
}

/** Labelled `mts`, which is highlighted as TypeScript but is not compiled as an example. @param {string} declarations */
export async function codeBlock(declarations) {
  const text = await format(declarations, { parser: 'typescript', semi: false, singleQuote: true, printWidth: 100 })
  return `\`\`\`mts\n${text}\`\`\``
}

/** Gives a page's headings, in order, the anchors that GitHub gives them. */
export function createAnchors() {
  const counts = new Map()
  return (/** @type {string} */ heading) => {
    const slug = heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-')
    const repeats = counts.get(slug) ?? 0
    counts.set(slug, repeats + 1)
    return repeats ? `${slug}-${repeats}` : slug
  }
}
