export { feedTickInput, takeTickInput, type TickInput } from '../replay/tick-input.js'
export { describeDifference, diffStates, hashState, listState, type StateDifference } from '../replay/state-diff.js'
export { trackReader, TrackWriter } from '../replay/tracks.js'
