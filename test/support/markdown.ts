/** Splits a page into its fenced blocks and its prose. `line` is that of a block's opening fence, from 1. */
export function parseMarkdown(text: string): {
  blocks: { language: string; code: string; line: number }[]
  links: string[]
  anchors: string[]
} {
  const page = text.replaceAll('\r\n', '\n')
  const fence = /^[ \t]*(`{3,}|~{3,})[ \t]*(\w*).*\n([^]*?)^[ \t]*\1[ \t]*$/gm
  const blocks = [...page.matchAll(fence)].map(({ 2: language, 3: code, index }) => ({
    language,
    code,
    line: page.slice(0, index).split('\n').length,
  }))
  const prose = page.replace(fence, '')
  const link = /\]\(([^)\s]+)[^)]*\)|^\[[^\]^]+\]:\s*(\S+)|\b(?:src|href)="([^"]+)"/gm
  const links = [...prose.replace(/`[^`\n]*`/g, '').matchAll(link)].map((match) => match[1] ?? match[2] ?? match[3])
  const slugs = [...prose.matchAll(/^#+ (.*)$/gm)].map(([, heading]) => toSlug(heading))
  const anchors = slugs.map((slug, index) => {
    const repeats = slugs.slice(0, index).filter((earlier) => earlier === slug).length
    return repeats ? `${slug}-${repeats}` : slug
  })
  return { blocks, links, anchors }
}

/** The file that a block is the whole of, if its first line is a comment such as `// src/hero.tsx`. */
export function fileNameOf(code: string): string | undefined {
  return /^\/\/ (src\/\S+)\n/.exec(code)?.[1]
}

/** The anchor that GitHub gives a heading. */
function toSlug(heading: string): string {
  return heading
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')
}
