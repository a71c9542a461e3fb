import { finalUrlOf, notePlaces } from './redirects.js'

/** The start of a path that `..` cannot remove: a host, a drive or a leading slash. */
const ROOT = /^(?:(?:[a-z][\w+.-]+:)?\/\/[^/]*\/?|[a-z]:\/|\/)?/i

/**
 * Finds a file that another file names. Works on URLs and plain paths, and drops the containing file's query.
 *
 * An absolute name (a URL, a drive, a leading slash) is a place on its author's machine, so it gives its base name
 * beside the containing file. That also means that no file can send a request to another host.
 *
 * The result is a URL, so a `#` or `%` in the name is escaped. A name that is escaped already stays as it is.
 *
 * A redirect does not change the result, so it is safe in a component and in a save. If the containing file was
 * redirected, the default `read` fetches the result from beside where that led, or else from the URL itself.
 */
export function resolvePath(containingFile: string, relative: string): string {
  const url = joinPath(containingFile, relative)
  notePlaces(url, placesAfterRedirect(containingFile, relative))
  return url
}

/**
 * Like `resolvePath`, but the result follows a redirect of the containing file. So two short links in one folder may lead to
 * models that each have their own `scene.bin`. Use it for a URL that is only loaded, and never put into the world.
 */
export function resolveServedPath(containingFile: string, relative: string): string {
  const places = placesAfterRedirect(containingFile, relative)
  if (!places) return joinPath(containingFile, relative)
  notePlaces(places[0], places)
  return places[0]
}

/** Where a named file may be, the likelier place first, or `undefined` if the containing file was not redirected. */
function placesAfterRedirect(containingFile: string, relative: string): string[] | undefined {
  const finalUrl = finalUrlOf(containingFile)
  if (finalUrl === undefined) return undefined
  const places = [joinPath(finalUrl, relative), joinPath(containingFile, relative)]
  return isStandalone(finalUrl, containingFile) ? places.toReversed() : places
}

/** Whether a redirect led to a signed URL or to one named by its content, which is unlikely to have other files beside it. */
function isStandalone(finalUrl: string, askedUrl: string): boolean {
  const query = /\?[^#]+/.exec(finalUrl)?.[0]
  return extensionOf(finalUrl) === '' || (query !== undefined && !askedUrl.includes(query))
}

function joinPath(containingFile: string, relative: string): string {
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
