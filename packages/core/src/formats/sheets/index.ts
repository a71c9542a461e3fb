// Sprite sheets, as the JSON that Aseprite and TexturePacker write. Frames keep the file's order, since tags refer to
// them by number, and each tag is expanded into the list of frames that it plays. Every value is read as a
// `SheetValue`, which knows its place in the file for error messages. An XML atlas has no tags, so its clips come from
// the numbers in its frames' names.
export { parseSpriteSheet, type SpriteSheet } from './parse-sprite-sheet.js'
export type { SpriteClip } from './read-clips.js'
export type { SpriteFrame } from './read-frame.js'
export type { SpriteBorders } from './read-slices.js'
