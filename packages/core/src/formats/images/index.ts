// What an image file's header says: its format and its size. Pixels are decoded by the drawing half.
export { imageFormatOf, type ImageFormat } from './image-format.js'
export { readImageSize, type ImageSize } from './read-image-size.js'
