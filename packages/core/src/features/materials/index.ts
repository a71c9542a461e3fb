export { Material } from './material.js'
