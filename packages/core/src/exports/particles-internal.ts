export { Bursts } from '../particles/emit-particles.js'
export { AUTOMATIC, streamRate, type Range } from '../particles/particle-fields.js'
export { particleMistake, particleSettings, type ParticleSettings } from '../particles/particle-settings.js'
