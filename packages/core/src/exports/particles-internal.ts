export { Bursts } from '../particles/emit-particles.js'
export { AUTOMATIC, streamRate, type Range, type RangeLike } from '../particles/particle-fields.js'
export { particleMistake, particleSettings, type ParticleSettings } from '../particles/particle-settings.js'
