export { historyOf, keepHistory, type HistoryOptions, type KeptHistory, type WorldHistory } from '../rewind/history.js'
