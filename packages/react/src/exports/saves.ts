export type { Saves } from '../save/save-slots.js'
export type { SaveSlot } from '../save/slot-storage.js'
export { useSaves } from '../save/use-saves.js'
export { atan2, cos, sin } from '#core'
