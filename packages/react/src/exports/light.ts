export { PointLight, SpotLight } from '../light/lamp-tags.js'
