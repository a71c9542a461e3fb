import {
  defineComponent,
  defineService,
  type Component,
  type EntityContext,
  type NoFields,
  type Service,
  type Tick,
  type World,
} from '../../engine.js'
import { Countdowns, type SavedCountdown } from './countdowns.js'
import { particleFields, particleHints } from './particle-fields.js'

const ParticleCountdowns: Service<Countdowns> = /* @__PURE__ */ defineService('playset/ParticleCountdowns', {
  create: (world) => new Countdowns(world, Particles),
  save: (countdowns) => countdowns.save(),
  restore: (countdowns, saved) => countdowns.restore(saved as SavedCountdown[] | undefined),
})

/** An emitter's countdown begins whenever it starts to emit. */
function followEmitting({ world, entity }: EntityContext): void {
  const countdowns = world.service(ParticleCountdowns)
  const { destroyOnEnd, emitting } = world.get(entity, Particles)
  if (!destroyOnEnd) countdowns.stop(entity)
  else if (emitting) countdowns.start(entity)
}

/** This starts the countdown of a stopped emitter too, so that one write can stop an emitter and have it destroyed. */
function followDestroyOnEnd({ world, entity }: EntityContext): void {
  const countdowns = world.service(ParticleCountdowns)
  if (world.get(entity, Particles).destroyOnEnd) countdowns.start(entity)
  else countdowns.stop(entity)
}

function destroyEnded({ world, dt }: Tick): void {
  world.service(ParticleCountdowns).advance(dt)
}

const isIdle = (world: World): boolean => world.service(ParticleCountdowns).isEmpty

/** Emits particles from its entity. They are only drawn: the simulation never knows of them. */
export const Particles: Component<typeof particleFields, NoFields> = /* @__PURE__ */ defineComponent(
  'playset/Particles',
  particleFields,
  {
    systems: [[destroyEnded, { name: 'playset/end-particles', phase: 'late', idle: isIdle }]],
    services: [ParticleCountdowns],
    hints: particleHints,
    onAdd: followEmitting,
    onChange: { emitting: followEmitting, destroyOnEnd: followDestroyOnEnd },
    onRemove: ({ world, entity }) => world.service(ParticleCountdowns).stop(entity),
  },
)
