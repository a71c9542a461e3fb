export { Embed, type EmbedProps } from '../embed/embed.js'
