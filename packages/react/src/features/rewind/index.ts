export { Rewind, type RewindProps } from './rewind.js'
export { useHistory } from './use-history.js'
