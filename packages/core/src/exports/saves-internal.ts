export { checkSave } from '../save/check-state.js'
export { MAX_FILE_BYTES } from '../save/container.js'
export { Restores } from '../save/restores.js'
