// Tweens, which change fields over time, and sequences, which play steps in turn.
//
// A tween is one track for each of its fields. The tracks of a world are rows in typed arrays (`TrackList`), which
// `TrackPlayer` runs through once a tick and a snapshot copies whole. The `Tween` component declares one. A sequence is a
// program that never changes, which is saved as a text, and a count for each of its steps.

export { ease, type Ease } from './eases.js'
export type { TweenOptions, TweenValues } from './options.js'
export { playSequence, type SequenceOptions } from './sequences/sequences.js'
export { Step } from './sequences/steps.js'
export { SequenceFinish } from './sequences/world-sequences.js'
export { skipToEnd } from './skip-to-end.js'
export { Tween } from './tween-component.js'
export { TweenFinish } from './tween-finish.js'
export { tween } from './tween.js'
