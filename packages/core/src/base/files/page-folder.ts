/** Whether the page's relative URLs start from a folder below the root of its site. There is no page in Node. */
function isPageInFolder(): boolean {
  const base = (globalThis as { document?: { baseURI: string } }).document?.baseURI ?? ''
  return /^https?:\/\/[^/]+\/[^?#]*\//.test(base)
}

/** For a file that was not found: a sentence with the fix if its URL leaves the page's folder, and otherwise ''. */
export function rootUrlAdvice(url: string): string {
  if (!/^\/(?!\/)/.test(url) || !isPageInFolder()) return ''
  return ' This page is in a sub-folder, and a URL that starts with "/" skips it: remove that slash.'
}

/** The same for a URL that is relative to a route, which a site with client-side routes answers with its page. */
export function relativeUrlAdvice(url: string): string {
  if (/^(\/|[a-z][\w+.-]*:)/i.test(url) || !isPageInFolder()) return ''
  return ' If this page is a client-side route, name the folder of the app in its <head>, as in <base href="/">.'
}
