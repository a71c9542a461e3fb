/**
 * The names and unparsed values of a JSON object, as the file has them. `JSON.parse` moves names such as "2" to the
 * front and drops repeated ones, which would make tags point at the wrong frames. `json` must be a valid object.
 */
export function* jsonMembers(json: string): Generator<[name: string, json: string]> {
  let depth = 0
  let start = json.indexOf('{') + 1
  let colon = 0
  for (let at = start; at < json.length; at++) {
    const char = json[at]
    if (char === '"') {
      for (at++; at < json.length && json[at] !== '"'; at++) if (json[at] === '\\') at++
    } else if (depth === 0 && char === ':') colon = at
    else if (depth === 0 && (char === ',' || char === '}')) {
      if (colon > start) yield [JSON.parse(json.slice(start, colon)), json.slice(colon + 1, at)]
      start = at + 1
    } else if (char === '{' || char === '[') depth++
    else if (char === '}' || char === ']') depth--
  }
}
