// The sky and fog. These components only hold settings, and the drawing half loads the sky's files.

export { Fog, Skybox } from './sky.js'
