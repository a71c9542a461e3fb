import {
  checkValues,
  DEFAULT_LAYER,
  defineService,
  PlaysetError,
  resolvePoint,
  type Given,
  type Target,
  type Vec3,
  type Vec3Like,
  type World,
} from '../../engine.js'
import { RenderLayer, renderLayerOf } from '../cameras/index.js'
import type { particleFields } from './particle-fields.js'
import {
  findParticleMistake,
  particleSettings,
  type ParticleMistake,
  type ParticleSettings,
} from './particle-settings.js'
import { Particles } from './particles.js'

/** The props of `Particles` that are not about a stream. `burst` defaults to 20. */
export interface EmitParticlesOptions extends Omit<
  Given<typeof particleFields>,
  'rate' | 'emitting' | 'duration' | 'destroyOnEnd'
> {
  /**
   * A point in world coordinates, or an entity, ref or name whose position is taken now. Default: the origin. A target
   * that is gone shows nothing.
   */
  readonly at?: Target | Vec3Like | undefined
  /** The `RenderLayer` of the cameras that see it. Default: that of the entity in `at`, or else `default`. */
  readonly layer?: string | undefined
}

interface Burst {
  readonly settings: ParticleSettings
  readonly at: Vec3
  readonly layer: string
  readonly tick: number
  /** The scope of the `<Scene>` that it ends with, or 0. */
  readonly scope: number
}

/** At least this many of the latest bursts are kept for the views. Older ones are dropped, shown or not. */
const MIN_KEPT = 1024

const BAD_POINT: ParticleMistake = { field: 'at', message: 'at is no point. Give a target or [x, y, z].' }

/** The latest bursts, which are not saved. Each view shows those that it has not seen, also if it starts late. */
export const Bursts = /* @__PURE__ */ defineService('playset/ParticleBursts', {
  create: () => ({
    latest: [] as Burst[],
    /** How many there have been in all. */
    total: 0,
    /** The fields whose mistakes were reported. A system would otherwise repeat one in every tick. */
    reported: new Set<string>(),
  }),
})

/** Shows one burst. It makes no entity and changes no state, so it outlives whatever caused it. */
export function emitParticles(world: World, options: EmitParticlesOptions = {}): void {
  if (world.disposed || world.restoring || world.rerunning) return
  const { at: place = [0, 0], burst = 20, layer: givenLayer, ...rest } = options
  const given = { ...rest, burst }
  checkValues('emitParticles', Particles.fields, given)
  checkValues('emitParticles', { layer: RenderLayer.fields.name }, { layer: givenLayer })
  const at = resolvePoint(world, place)
  if (!at) return

  const bursts = world.service(Bursts)
  const settings = particleSettings(given)
  const mistake = Number.isFinite(at.x + at.y + at.z) ? findParticleMistake(settings) : BAD_POINT
  if (mistake) {
    if (bursts.reported.has(mistake.field)) return
    bursts.reported.add(mistake.field)
    world.report(new PlaysetError('INVALID_PARTICLES', `In emitParticles, ${mistake.message}`))
    return
  }
  if (bursts.latest.length === 2 * MIN_KEPT) bursts.latest.splice(0, MIN_KEPT)
  const isPoint = typeof place === 'object' && !('current' in place)
  const layer = givenLayer ?? (isPoint ? DEFAULT_LAYER : renderLayerOf(world, place))
  bursts.latest.push({ settings, at, layer, tick: world.tick, scope: world.scope })
  bursts.total++
  world.wake()
}
