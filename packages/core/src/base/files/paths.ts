/** The start of a path that `..` cannot remove: a host, a drive or a leading slash. */
const ROOT = /^(?:(?:[a-z][\w+.-]+:)?\/\/[^/]*\/?|[a-z]:\/|\/)?/i

/**
 * Finds a file that another file names. Works on URLs and plain paths, and drops the containing file's query.
 *
 * An absolute name (a URL, a drive, a leading slash) is a place on its author's machine, so it gives its base name
 * beside the containing file. That also means that no file can send a request to another host.
 *
 * The result is a URL, so a `#` or `%` in the name is escaped. A name that is escaped already stays as it is.
 */
export function resolvePath(containingFile: string, relative: string): string {
  const from = /^(data|blob):/i.test(containingFile) ? '' : pathOf(containingFile)
  const root = ROOT.exec(from)![0]
  const parts = from.slice(root.length).split('/').slice(0, -1)
  // URL parsers skip tabs and line breaks, which could hide a second slash.
  const name = escapeName(relative.replace(/[\t\r\n]/g, '').trim())
  const isAbsolute = /^[\\/]|:/.test(name)
  const nameParts = isAbsolute ? name.split(/[\\/:]/).slice(-1) : name.split(/[\\/]/)
  for (const part of nameParts) {
    if (part === '..') goUp(parts, root !== '')
    else if (part !== '' && part !== '.') parts.push(part)
  }
  const prefix = root === '' || root.endsWith('/') ? root : `${root}/`
  return prefix + parts.join('/')
}

/** A `%` counts as an escape only if the whole name decodes, which `50%.png` and `50%faded.png` do not. */
function escapeName(name: string): string {
  try {
    decodeURIComponent(name)
    return name.replaceAll('#', '%23')
  } catch {
    return name.replace(/[#%]/g, encodeURIComponent)
  }
}

/** Applies `..` to a list of folders. A path with a root stops there, and a relative one keeps the `..`. */
function goUp(folders: string[], hasRoot: boolean): void {
  const last = folders.at(-1)
  if (last === undefined || last === '..') {
    if (!hasRoot) folders.push('..')
    return
  }
  folders.pop()
  if (last === '.') folders.push('..')
}

/** The file's name with its extension, without folders, query or fragment. */
export function baseName(path: string): string {
  return pathOf(path).split('/').pop()!
}

/** The extension in lower case without its dot, or '' if there is none. */
export function extensionOf(path: string): string {
  return /\.([^.]+)$/.exec(baseName(path))?.[1].toLowerCase() ?? ''
}

/**
 * A URL without its query and fragment, with forward slashes. A `#` starts a fragment only after an extension, since
 * the names of folders and files may contain one too.
 */
function pathOf(url: string): string {
  return url.replace(/\?.*|(\.\w+)#.*/s, '$1').replaceAll('\\', '/')
}
