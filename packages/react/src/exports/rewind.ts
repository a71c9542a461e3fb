export { historyOf, keepHistory, type HistoryOptions, type KeptHistory, type WorldHistory } from '#core'
export { Rewind, type RewindProps } from '../rewind/rewind.js'
export { useRewind } from '../rewind/use-rewind.js'
