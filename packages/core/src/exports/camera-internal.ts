export { ViewInput } from '../camera/view-input.js'
export type { ScreenSample } from '../camera/view-input.js'
export { feedScreenSample, readScreenSample } from '../camera/screen-sample.js'
