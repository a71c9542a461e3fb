export {
  record,
  replay,
  type Divergence,
  type ReplayPlayback,
  type Recording,
  type RecordOptions,
  type ReplayOptions,
} from '#core'
