// Ambient, directional, point and spot lights. These components only hold settings, which the drawing half turns into
// three.js lights and shadows.

export { AmbientLight, DirectionalLight, PointLight, SpotLight } from './lights.js'
export { Lighting2D } from './lighting-2d.js'
export { ContactShadow } from './contact-shadow.js'
export { ToneMapping } from './tone-mapping.js'
