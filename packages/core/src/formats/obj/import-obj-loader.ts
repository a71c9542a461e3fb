/** Fetches the OBJ parser, which a game with no OBJ model never needs. */
export function importObjLoader(): Promise<typeof import('./load-obj.js')> {
  return import('./load-obj.js')
}
