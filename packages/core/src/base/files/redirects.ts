// What the page has learnt of redirects. A file that another names is fetched from beside the URL that the other came from,
// while the game goes on knowing it by a URL that no redirect has changed. None of this is game state.

/** By the URL that was asked for: the one that answered, where that was another. */
const finalUrls = /* @__PURE__ */ new Map<string, string>()
/** By the URL of a file that a redirected one names: where it may be, the likelier place first. */
const places = /* @__PURE__ */ new Map<string, readonly string[]>()

/** Notes where a file came from. `undefined` says that it was from its own URL. */
export function noteFinalUrl(url: string, finalUrl: string | undefined): void {
  if (finalUrl) finalUrls.set(url, finalUrl)
  else finalUrls.delete(url)
}

export function finalUrlOf(url: string): string | undefined {
  return finalUrls.get(url)
}

/** Notes where a file may be. `undefined` says that it is at its own URL. */
export function notePlaces(url: string, candidates: readonly string[] | undefined): void {
  if (candidates) places.set(url, candidates)
  else places.delete(url)
}

/** The URLs to try for a file, in order. */
export function placesOf(url: string): readonly string[] {
  return places.get(url) ?? [url]
}
