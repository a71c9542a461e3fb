/** A member of a JSON object. */
interface JsonMember {
  readonly name: string
  /** Its value, not yet parsed. */
  readonly json: string
}

/**
 * The names and unparsed values of a JSON object, as the file has them. `JSON.parse` moves names such as "2" to the
 * front and drops repeated ones, which would make tags point at the wrong frames. `json` must be a valid object.
 */
export function* jsonMembers(json: string): Generator<JsonMember> {
  let depth = 0
  let start = json.indexOf('{') + 1
  let colon = 0
  for (let at = start; at < json.length; at++) {
    const char = json[at]
    if (char === '"') {
      at = closingQuote(json, at)
    } else if (depth === 0 && char === ':') {
      colon = at
    } else if (depth === 0 && (char === ',' || char === '}')) {
      if (colon > start) yield { name: JSON.parse(json.slice(start, colon)), json: json.slice(colon + 1, at) }
      start = at + 1
    } else if (char === '{' || char === '[') {
      depth++
    } else if (char === '}' || char === ']') {
      depth--
    }
  }
}

function closingQuote(json: string, openingQuote: number): number {
  let at = openingQuote + 1
  while (at < json.length && json[at] !== '"') at += json[at] === '\\' ? 2 : 1
  return at
}
