import {
  color,
  defineComponent,
  defineService,
  object,
  type Component,
  type Entity,
  type NoFields,
  type Service,
  type Tick,
  type World,
} from '../../engine.js'
import { TrailRecorder } from './trail-recorder.js'

const schema = {
  /** How long a part of it lasts, in seconds, up to 2,048 ticks. */
  duration: 0.5,
  /** Its width at the entity, in world units, whatever the entity's scale. */
  width: 1,
  /** Its width at its end. */
  endWidth: 0,
  /** Its colour at the entity. Trails are unlit. */
  color: /* @__PURE__ */ color(),
  /** Its colour at its end. Default: `color`. */
  endColor: /* @__PURE__ */ color(''),
  /** Its opacity at the entity, from 0 to 1. */
  opacity: 1,
  /** Its opacity at its end. */
  endOpacity: 0,
  /** `false` adds no more to it. What is there fades as usual. */
  emitting: true,
  /** Puts lower things in front, as on a `Sprite`. The whole trail goes by where its entity is. */
  sortY: false,
  /** `false` hides it, while it is still recorded. */
  visible: true,
  /**
   * Where the entity was, which the game writes. For each tick, from the last back, it has x, y and z in the world, and
   * then 1 if a piece of the trail leads there from the tick before, or else 0. An empty array clears the trail.
   */
  path: /* @__PURE__ */ object<Float32Array>(/* @__PURE__ */ new Float32Array(0), {
    expectation: 'a Float32Array',
    accepts: (value) => value instanceof Float32Array,
  }),
}

export type TrailSchema = typeof schema

const Recorder: Service<TrailRecorder> = /* @__PURE__ */ defineService('playset/TrailRecorder', {
  create: (world) => new TrailRecorder(world, Trail),
  save: (recorder) => recorder.save(),
  restore: (recorder, saved) => recorder.restore(saved as Entity[] | undefined),
})

/** The recorder works after all systems and listeners. This system also keeps a host awake for it. */
const sweep = ({ world }: Tick): void => world.service(Recorder).sweep()

const isIdle = (world: World): boolean => world.service(Recorder).isIdle

/** A ribbon along the path that its entity has taken, which narrows and fades with age. */
export const Trail: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent('playset/Trail', schema, {
  services: [Recorder],
  systems: [[sweep, { name: 'playset/trails', phase: 'late', whileFrozen: false, idle: isIdle }]],
  onAdd: ({ world }) => void world.service(Recorder),
  onRemove: ({ world, entity }) => world.service(Recorder).leaveBehind(entity),
  hints: {
    duration: { min: 0, unit: 's' },
    width: { min: 0, unit: 'units' },
    endWidth: { min: 0, unit: 'units' },
    opacity: { min: 0, max: 1, step: 0.01 },
    endOpacity: { min: 0, max: 1, step: 0.01 },
    path: { runTime: true },
  },
})
