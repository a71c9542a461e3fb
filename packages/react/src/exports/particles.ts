export type { EmitParticlesOptions } from '#core'
export { emitParticles } from '../particles/emit-particles.js'
export { Particles } from '../particles/particles.js'
