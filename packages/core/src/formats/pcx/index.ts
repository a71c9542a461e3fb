// PCX images, which Quake 2 models use as skins and browsers cannot decode. The header and the length of the pixel data
// are checked first. Then each row is unpacked from its runs and turned into rgba, through a palette if there is one.
export { parsePcx, type PcxImage } from './parse-pcx.js'
