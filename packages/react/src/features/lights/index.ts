export { AmbientLight, DirectionalLight } from './daylight-tags.js'
export { PointLight, SpotLight } from './lamp-tags.js'
