/** Fetches the PCX parser, which a game with no PCX image never needs. */
export function importPcxParser(): Promise<typeof import('./parse-pcx.js')> {
  return import('./parse-pcx.js')
}
