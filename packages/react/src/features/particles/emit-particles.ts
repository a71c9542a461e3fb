import { defineComponent, emitParticles as announce, type EmitParticlesOptions, type World } from '#core'
import { Bursts } from '#core/features/particles/emit-particles.js'
import { internalsOf } from '#core/kernel/world/world.js'
import { withDrawer, type Drawer, type View } from '../../engine.js'
import { Nozzle } from './nozzle.js'
import { particlesOf } from './view-particles.js'

function drawBursts(view: View): Drawer {
  const particles = particlesOf(view)
  const bursts = view.world.service(Bursts)
  const nozzle = new Nozzle()
  let seen = 0
  return {
    draw() {
      const { latest, total } = bursts
      for (let i = Math.max(0, latest.length - (total - seen)); i < latest.length; i++) {
        const { settings, at, tick, scope } = latest[i]
        nozzle.pose.set([at.x, at.y, at.z], 9)
        nozzle.settle()
        nozzle.scope = scope
        particles.emit(settings, nozzle, settings.burst, particles.timeOf(tick), 0)
      }
      seen = total
    },
    dispose() {},
  }
}

/** No entity has it: using it is what makes views show bursts. */
const ShownBursts = /* @__PURE__ */ withDrawer(
  /* @__PURE__ */ defineComponent('playset/ShownBursts', {}, { presentation: true }),
  drawBursts,
)

/** Shows one burst. It changes nothing in the simulation, and outlives whatever caused it. */
export function emitParticles(world: World, options?: EmitParticlesOptions): void {
  if (internalsOf(world).disposed) return
  world.use(ShownBursts)
  announce(world, options)
}
