export { emitParticles, type EmitParticlesOptions } from '../particles/emit-particles.js'
export { Particles } from '../particles/particles.js'
