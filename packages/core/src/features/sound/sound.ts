import {
  defineComponent,
  defineEvent,
  defineService,
  entityRef,
  type Component,
  type EntityContext,
  type Service,
  type System,
  type World,
} from '../../engine.js'
import { DEFAULT_BUS } from './played-sounds.js'
import { SoundRunTracker, type SavedRun } from './sound-runs.js'

/**
 * A timed `Sound` has played for as long as its file is, or the file could not be read. A sound that is not timed emits
 * none.
 */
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
  /** Multiplies its pace and pitch, from 1/16 to 16. `world.timeScale` does not. */
  speed: 1,
  /** Whether it starts again at its end. If it is switched off, the sound plays on to the end of the file. */
  loop: false,
  /** `false` stops it, and `true` again starts it from the beginning. */
  playing: true,
  /** The bus whose volume and mute apply, beside the master's. Any name will do. */
  bus: DEFAULT_BUS,
  /** Whether it is panned and faded by where its entity is drawn, as heard from the camera that draws. */
  spatial: false,
  /**
   * The distance at which a spatial sound has faded out. Its level is `(1 - distance / range)²`. With a perspective
   * camera the distance is from the camera, and 0 means 50 units. With an orthographic one it is from the view's
   * centre, ignoring depth, and 0 means 1.5 times the view's longer side.
   */
  range: 0,
  /** Whether it is heard while the game is paused, as a menu's music is. */
  whilePaused: false,
  /** Destroys the entity at the sound's end. It makes the sound timed. */
  destroyOnEnd: false,
  /**
   * Whether the simulation tracks when it ends. `onFinish` sets it. The length is read from the file, in Node too, and
   * counted down in ticks, so the sound ends on the same tick whether it was heard, muted or never unlocked. No tick
   * runs while the file loads. Lengths are read from WAV, Ogg (Vorbis, Opus, FLAC), MP3, FLAC and unfragmented MP4 or
   * M4A.
   */
  timed: false,
  /** Whether a timed sound has ended. Starting again clears it. */
  finished: false,
}

export const SoundRuns: Service<SoundRunTracker> = /* @__PURE__ */ defineService('playset/SoundRuns', {
  create: (world) => new SoundRunTracker(world, Sound, SoundFinish),
  save: (runs) => runs.save(),
  restore: (runs, saved) => runs.restore(saved as SavedRun[] | undefined),
})

const update = ({ world, entity }: EntityContext): void => world.service(SoundRuns).update(entity)

const endSounds: System = ({ world }) => world.service(SoundRuns).endFinished()

/** Only timed sounds need ticks, so a host can sleep while music plays. */
const isIdle = (world: World): boolean => world.service(SoundRuns).timed.size === 0

/**
 * Plays a file for as long as its entity has it.
 *
 * This one is the data alone. For a page to play it, give the game the `Sound` of `playset`: `<Game uses={[Sound]}>`.
 */
export const Sound: Component<typeof schema, { onFinish: typeof SoundFinish }> = /* @__PURE__ */ defineComponent(
  'playset/Sound',
  schema,
  {
    listeners: { onFinish: SoundFinish },
    systems: [[endSounds, { name: 'playset/end-sounds', phase: 'late', idle: isIdle }]],
    services: [SoundRuns],
    hints: {
      src: { url: ['mp3', 'wav', 'ogg', 'opus', 'flac', 'm4a'] },
      volume: { min: 0, max: 1, step: 0.01 },
      speed: { min: 0.0625 },
      range: { min: 0, unit: 'units' },
      finished: { runTime: true },
      timed: { runTime: true },
    },
    onAdd: update,
    onChange: { src: update, playing: update, speed: update, loop: update, destroyOnEnd: update, timed: update },
    onRemove: ({ world, entity }) => world.service(SoundRuns).stop(entity),
  },
)
