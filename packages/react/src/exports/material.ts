export { defineMaterial, Material } from '../material/material.js'
