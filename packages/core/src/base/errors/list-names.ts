/** Names for a message, joined by commas. A list of more than `limit` is cut short and ends in "...". */
export function listNames(names: readonly string[], limit: number): string {
  return names.slice(0, limit).join(', ') + (names.length > limit ? ', ...' : '')
}
