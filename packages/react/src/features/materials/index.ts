export { defineMaterial, Material } from './material.js'
