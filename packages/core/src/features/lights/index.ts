export { AmbientLight, DirectionalLight, PointLight, SpotLight } from './lights.js'
