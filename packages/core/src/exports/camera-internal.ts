export { ViewInput } from '../camera/view-input.js'
