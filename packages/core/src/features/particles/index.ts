// Particle effects, which are only for show. `Particles` holds an emitter's settings, and `emitParticles` queues one
// burst. The drawing half makes and moves the particles. All that the simulation does is count down `destroyOnEnd`.

export { emitParticles, type EmitParticlesOptions } from './emit-particles.js'
export { Particles } from './particles.js'
