export {
  record,
  replay,
  type Divergence,
  type Playback,
  type Recording,
  type RecordOptions,
  type ReplayOptions,
} from '#core'
