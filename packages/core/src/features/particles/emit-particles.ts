import {
  checkValues,
  defineService,
  isEntityHolder,
  PlaysetError,
  type Given,
  type Target,
  type Vec3,
  type Vec3Like,
  type World,
} from '../../engine.js'
import { internalsOf } from '../../kernel/world/world.js'
import type { particleFields } from './particle-fields.js'
import { particleMistake, particleSettings, type ParticleSettings } from './particle-settings.js'
import { Particles } from './particles.js'

/** The props of `Particles` that are not about a stream. `burst` defaults to 20. */
export interface EmitParticlesOptions extends Omit<
  Given<typeof particleFields>,
  'rate' | 'emitting' | 'duration' | 'destroyOnEnd'
> {
  /** A point in world coordinates, or an entity, ref or name whose position is taken now. Default: the origin. */
  readonly at?: Target | Vec3Like | undefined
}

interface Burst {
  readonly settings: ParticleSettings
  readonly at: Vec3
  readonly tick: number
  /** Of the `<Scene>` that it ends with; 0 for none. */
  readonly scope: number
}

/** The most that are sure to wait for one frame. */
const MAX_WAITING = 1024

/** No part of the simulation. Each view takes those that it has not seen, so one that starts late misses nothing. */
export const Bursts = /* @__PURE__ */ defineService('playset/ParticleBursts', {
  create: () => ({ latest: [] as Burst[], total: 0, reported: new Set<string>() }),
})

/** Shows one burst. It makes no entity and changes no state, so it outlives whatever caused it. */
export function emitParticles(world: World, options: EmitParticlesOptions = {}): void {
  const internals = internalsOf(world)
  if (internals.disposed || world.restoring || world.rerunning) return
  const { at: place = [0, 0], burst = 20, ...rest } = options
  const given = { ...rest, burst }
  checkValues('emitParticles', Particles.fields, given)
  const at = pointOf(world, place)
  if (!at) return
  const bursts = world.service(Bursts)
  const settings = particleSettings(given)
  const mistake = Number.isFinite(at.x + at.y + at.z)
    ? particleMistake(settings)
    : 'at is no point. Give a target or [x, y, z].'
  if (mistake) {
    const [field] = mistake.split(' ')
    if (bursts.reported.has(field)) return
    bursts.reported.add(field)
    return internals.report(new PlaysetError('INVALID_PARTICLES', `In emitParticles, ${mistake}`))
  }
  if (bursts.latest.length === 2 * MAX_WAITING) bursts.latest.splice(0, MAX_WAITING)
  bursts.latest.push({ settings, at, tick: world.tick, scope: internals.scope })
  bursts.total++
  internals.wake()
}

/** `undefined` for a target that is gone. */
function pointOf(world: World, at: Target | Vec3Like): Vec3 | undefined {
  if (typeof at !== 'object' || at === null || isEntityHolder(at)) {
    const entity = world.resolve(at)
    return entity === undefined ? undefined : world.worldPosition(entity)
  }
  const parts = at as Record<0 | 1 | 2 | 'x' | 'y' | 'z', number>
  return { x: parts.x ?? parts[0], y: parts.y ?? parts[1], z: parts.z ?? parts[2] ?? 0 }
}
