export { feedTickInput, takeTickInput, type TickInput } from '../replay/tick-input.js'
