// Draws text. A text is cut into pieces, mostly characters, which `layout` wraps and orders. A `Font` paints each piece once,
// with the browser's canvas or from a bitmap font's image. The `atlas` keeps the distance from each pixel to the piece's edge,
// which gives a sharp edge and an outline at any scale, and the colours of those that have their own. Each piece is then a
// quad in a `FlatBatch`.

export { Text, type TextProps } from './text.js'
