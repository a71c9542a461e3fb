/** What `..` cannot climb out of: a host, a drive or a leading slash. */
const ROOT = /^(?:(?:[a-z][\w+.-]+:)?\/\/[^/]*\/?|[a-z]:\/|\/)?/i

/**
 * Finds a file that another file names. Works on URLs and plain paths, and drops the containing file's query.
 *
 * An absolute name (a URL, a drive, a leading slash) is a place on its author's machine, so it gives its base name
 * beside the containing file. That also means that no file can send a request to another host.
 */
export function resolvePath(containingFile: string, relative: string): string {
  const from = /^(data|blob):/i.test(containingFile) ? '' : pathOf(containingFile)
  const root = ROOT.exec(from)![0]
  const parts = from.slice(root.length).split('/').slice(0, -1)
  // URL parsers skip tabs and line breaks, which could hide a second slash.
  const name = relative.replace(/[\t\r\n]/g, '').trim()
  for (const part of /^[\\/]|:/.test(name) ? name.split(/[\\/:]/).slice(-1) : name.split(/[\\/]/)) {
    if (part !== '..') {
      if (part && part !== '.') parts.push(part)
    } else if (parts.length && parts.at(-1) !== '..') {
      if (parts.pop() === '.') parts.push(part)
    } else if (!root) parts.push(part)
  }
  return root.replace(/[^/]$/, '$&/') + parts.join('/')
}

/** The file's name with its extension, without folders, query or fragment. */
export function baseName(path: string): string {
  return pathOf(path).split('/').pop()!
}

/** The extension in lower case without its dot, or '' if there is none. */
export function extensionOf(path: string): string {
  return /\.([^.]+)$/.exec(baseName(path))?.[1].toLowerCase() ?? ''
}

/** A `#` starts a fragment only after an extension, since folders and files have it in their names too. */
function pathOf(url: string): string {
  return url.replace(/\?.*|(\.\w+)#.*/s, '$1').replaceAll('\\', '/')
}
