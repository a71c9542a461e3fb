// LDtk projects. `parseLdtkProject` reads the definitions and lists the levels, and a level is read only when asked for.
// It then takes the form of a Tiled map, so that everything which works on maps works on it. Auto-layer rules are not
// run: the file holds the tiles that they gave.
export { parseLdtkProject, type LdtkProject } from './parse-ldtk-project.js'
export type { LdtkLevel, LdtkNeighbor } from './list-levels.js'
