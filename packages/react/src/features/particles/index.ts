// Draws particles. Each is written once, as a record of its birth, and the vertex shader works out from the time where it
// is and how it looks, so a living particle costs the CPU nothing. `EmitterDrawer` and `emitParticles` decide when they
// are born, and `ViewParticles` sorts them into batches by image, blending and depth.

export { emitParticles } from './emit-particles.js'
export { Particles } from './particles.js'
