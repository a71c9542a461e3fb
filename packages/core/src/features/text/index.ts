// Text in the world. The simulation holds only the `Text` component: fonts differ between machines, so all that is measured
// belongs to the drawing half.

export { Text } from './text.js'
