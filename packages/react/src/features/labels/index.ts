// DOM that follows entities. Each canvas with labels gets a `LabelLayer` over it, a React DOM root into which `<Label>`
// carries its children and their contexts. A drawer moves each label's box in every frame, without rendering React.
// Each further camera on screen gets a layer of its own, with copies of the boxes.

export { Label, type LabelProps } from './label.js'
