import { defineComponent, emitParticles as queueBurst, type EmitParticlesOptions, type World } from '#core'
import { Bursts } from '#core/features/particles/emit-particles.js'
import { inMainView, withDrawer, type Drawer, type View } from '../../engine.js'
import { ParticleSource, POSITION } from './particle-source.js'
import { particlesOf } from './view-particles.js'

function drawBursts(view: View): Drawer {
  const particles = particlesOf(view)
  const bursts = view.world.service(Bursts)
  const source = new ParticleSource()
  let seen = 0
  return {
    draw() {
      const { latest, total } = bursts
      for (let i = Math.max(0, latest.length - (total - seen)); i < latest.length; i++) {
        const { settings, at, layer, tick, scope } = latest[i]
        source.matrix.set([at.x, at.y, at.z], POSITION)
        source.resetPath()
        source.scope = scope
        source.layer = layer
        particles.emit(settings, source, settings.burst, particles.timeOf(tick), 0)
      }
      seen = total
    },
    dispose() {},
  }
}

/** No entity has this component. A world that uses it has each of its views start the drawer of bursts. */
const ShownBursts = /* @__PURE__ */ withDrawer(
  /* @__PURE__ */ defineComponent('playset/ShownBursts', {}, { presentation: true }),
  /* @__PURE__ */ inMainView(drawBursts),
)

/**
 * Shows one burst. It makes no entity, changes nothing in the simulation, and outlives whatever caused it. At least
 * 1,024 calls between two frames are shown.
 */
export function emitParticles(world: World, options?: EmitParticlesOptions): void {
  if (world.disposed) return
  world.use(ShownBursts)
  queueBurst(world, options)
}
