export { PointLight, SpotLight } from '../light/lights.js'
