import {
  defineComponent,
  defineService,
  isSaved,
  TICK_TOLERANCE,
  type Component,
  type Entity,
  type EntityContext,
  type NoFields,
  type Service,
  type Tick,
} from '../../engine.js'
import { internalsOf, type WorldInternals } from '../../kernel/world/world.js'
import { particleFields, streamRate } from './particle-fields.js'

/** In ticks. */
interface Countdown {
  /** Since it last started emitting. */
  age: number
  /** Since it last emitted. */
  quiet: number
}

type SavedCountdown = [entity: Entity, age: number, quiet: number]

/** The emitters with `destroyOnEnd` that have started. */
class Emitters extends Map<Entity, Countdown> {
  constructor(private readonly world: WorldInternals) {
    super()
  }

  /** Or the mere presence of an emitter would keep the world awake. */
  reportIdleness(): void {
    for (const system of this.world.schedule.added) {
      if (system.owner === Particles.name) Object.assign(system, { idle: () => this.size === 0 })
    }
  }

  save(): SavedCountdown[] | undefined {
    const saved = [...this].filter(([entity]) => isSaved(this.world, entity, Particles))
    return saved.length > 0 ? saved.map(([entity, { age, quiet }]) => [entity, age, quiet]) : undefined
  }

  restore(saved: readonly SavedCountdown[] = []): void {
    const { world } = this
    for (const entity of this.keys()) {
      if (!world.has(entity, Particles) || isSaved(world, entity, Particles)) this.delete(entity)
    }
    for (const [entity, age, quiet] of saved) if (world.has(entity, Particles)) this.set(entity, { age, quiet })
    this.reportIdleness()
  }
}

const Countdowns: Service<Emitters> = /* @__PURE__ */ defineService('playset/ParticleCountdowns', {
  create: (world) => new Emitters(internalsOf(world)),
  save: (countdowns) => countdowns.save(),
  restore: (countdowns, saved) => countdowns.restore(saved as SavedCountdown[] | undefined),
})

function follow({ world, entity }: EntityContext): void {
  const countdowns = world.service(Countdowns)
  const { destroyOnEnd, emitting } = world.get(entity, Particles)
  if (!destroyOnEnd) countdowns.delete(entity)
  else if (emitting) countdowns.set(entity, { age: 0, quiet: 0 })
  countdowns.reportIdleness()
}

function destroyEnded({ world, dt }: Tick): void {
  for (const [entity, countdown] of world.service(Countdowns)) {
    const { emitting, rate, burst, duration, lifetime } = world.get(entity, Particles)
    const isOver = duration > 0 && countdown.age++ >= duration / dt - TICK_TOLERANCE
    if (emitting && streamRate(rate, burst) > 0 && !isOver) countdown.quiet = 0
    else if (++countdown.quiet >= Math.max(lifetime.min, lifetime.max) / dt - TICK_TOLERANCE) world.destroyLater(entity)
  }
}

/** Emits particles from its entity. They are only drawn: the simulation never knows of them. */
export const Particles: Component<typeof particleFields, NoFields> = /* @__PURE__ */ defineComponent(
  'playset/Particles',
  particleFields,
  {
    systems: [[destroyEnded, { name: 'playset/end-particles', phase: 'late' }]],
    services: [Countdowns],
    onAdd: follow,
    onChange: {
      emitting: follow,
      destroyOnEnd(context) {
        follow(context)
        // One that is told to stop and to go in the same breath still waits for its last particles.
        const { world, entity } = context
        if (world.get(entity, Particles).destroyOnEnd) world.service(Countdowns).set(entity, { age: 0, quiet: 0 })
      },
    },
    onRemove: ({ world, entity }) => void world.service(Countdowns).delete(entity),
  },
)
