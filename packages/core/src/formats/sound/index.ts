// The length of a sound file, read from its headers without decoding it. The simulation can then time a sound in the
// same way in every browser and in Node. The format is recognised by the file's first bytes.
export { soundLength } from './sound-length.js'
