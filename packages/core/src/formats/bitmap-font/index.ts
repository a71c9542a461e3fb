// Bitmap fonts in the BMFont format. Its text, XML and JSON forms hold the same records, so each is first read into a list
// of `FontRecord`s, from which one piece of code builds the font.
export { parseBitmapFont, type BitmapFont, type BitmapGlyph, type BitmapKerning } from './parse-bitmap-font.js'
