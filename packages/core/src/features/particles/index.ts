export { emitParticles, type EmitParticlesOptions } from './emit-particles.js'
export { Particles } from './particles.js'
