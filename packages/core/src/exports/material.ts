export { Material } from '../material/material.js'
