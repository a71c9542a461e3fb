export { emitParticles } from './emit-particles.js'
export { Particles } from './particles.js'
