export type { Divergence } from '../replay/divergence.js'
export { record, type Recording, type RecordOptions } from '../replay/record.js'
export { replay, type ReplayPlayback, type ReplayOptions } from '../replay/replay.js'
