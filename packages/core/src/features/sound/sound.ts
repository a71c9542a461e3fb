import { defineComponent, defineEvent, entityRef, type Component, type EntityContext } from '../../engine.js'
import { DEFAULT_BUS } from './played-sounds.js'
import { SoundRuns } from './sound-runs.js'

/** A timed `Sound` has played for as long as its file is, or the file could not be read. */
export const SoundFinish = /* @__PURE__ */ defineEvent('playset/SoundFinish', {
  /** The entity that has the `Sound`. */
  entity: /* @__PURE__ */ entityRef(),
  /** The URL of the file that ended. */
  src: '',
})

const schema = {
  /** The URL of the file. Another one starts from its beginning. */
  src: '',
  /** Multiplies the file's level. */
  volume: 1,
  /** Multiplies its pace and pitch, from 1/16 to 16. */
  speed: 1,
  /** Whether it starts again at its end. Switched off, it finishes its round. */
  loop: false,
  /** `false` stops it, and `true` again starts it from the beginning. */
  playing: true,
  /** The bus whose volume and mute apply, beside the master's. Any name will do. */
  bus: DEFAULT_BUS,
  /** Whether it is panned and faded by where its entity is from the camera. */
  spatial: false,
  /** The distance at which a spatial sound has faded out. 0 means 50, or 1.5 views under an orthographic camera. */
  range: 0,
  /** Whether it is heard while the game is paused, as a menu's music is. */
  whilePaused: false,
  /** Destroys the entity at the sound's end. It makes the sound timed. */
  destroyOnEnd: false,
  /** Whether the simulation follows it to its end, for which no tick runs while the file loads. `onFinish` sets it. */
  timed: false,
  /** Whether a timed sound has ended. Starting again clears it. */
  finished: false,
}

const follow = ({ world, entity }: EntityContext): void => world.service(SoundRuns).follow(entity)

/** Plays a file for as long as its entity has it. */
export const Sound: Component<typeof schema, { onFinish: typeof SoundFinish }> = /* @__PURE__ */ defineComponent(
  'playset/Sound',
  schema,
  {
    listeners: { onFinish: SoundFinish },
    systems: [[({ world }) => world.service(SoundRuns).endDue(), { name: 'playset/end-sounds', phase: 'late' }]],
    get services() {
      return [SoundRuns]
    },
    onAdd: follow,
    onChange: { src: follow, playing: follow, speed: follow, loop: follow, destroyOnEnd: follow, timed: follow },
    onRemove: ({ world, entity }) => world.service(SoundRuns).stop(entity),
  },
)
