export { Fog, Skybox } from './tags.js'
