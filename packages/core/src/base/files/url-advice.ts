/** For a file that was not found: a sentence with the likely fix if its URL starts at the site's root, and otherwise ''. */
export function rootUrlAdvice(url: string): string {
  if (!/^\/(?!\/)/.test(url)) return ''
  return ' If this page is in a sub-folder, a URL that starts with "/" skips it: remove that slash.'
}

/** The same for a URL that is relative to a route, which a site with client-side routes answers with its page. */
export function relativeUrlAdvice(url: string): string {
  if (/^(\/|[a-z][\w+.-]*:)/i.test(url)) return ''
  return ' If this page is a client-side route, name the folder of the app in its <head>, as in <base href="/">.'
}
