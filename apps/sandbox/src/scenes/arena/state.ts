import {
  Animator,
  defineComponent,
  defineEvent,
  defineResource,
  entityRef,
  i32,
  Material,
  Md2Character,
  MeshRenderer,
  NavAgent,
  oneOf,
} from 'playset'
import { GOBLIN_FILES } from './files.js'

/** How this attempt is going. `streak` counts the kills since she was last hurt. */
export const Battle = defineResource('Battle', { wave: i32(), score: i32(), kills: i32(), streak: i32() })

/** A restart and a load bring back the game's camera. */
export const Viewpoint = defineResource('Viewpoint', { camera: oneOf('game', 'free') })

export const Health = defineComponent('Health', { hp: 1, max: 1 })

/** On whoever was hit a moment ago. */
export const Wounded = defineComponent('Wounded', { secondsAgo: 0 })

export const Heroine = defineComponent('Heroine', {
  doing: oneOf('moving', 'swinging', 'whirling', 'dodging'),
  /** Where she faces, in radians about Y. A whirl turns her model and leaves this alone. */
  heading: 0,
  /** Numbers her swings, so that each hits a goblin once. */
  swing: i32(),
  /** How many swings she has made without a break. */
  chain: i32(),
  /** A press during a swing waits for its end. */
  wantsSwing: false,
  sinceDodge: 10,
})

/** While it lasts, every swing is a whirl, wider and harder. */
export const Fury = defineComponent('Fury', { seconds: 8 })

export const Goblin = defineComponent(
  'Goblin',
  {
    doing: oneOf('chasing', 'winding-up', 'recovering', 'reeling'),
    /** Units per second. */
    speed: 2,
    damage: 8,
    /** A brute is red, and only a whirl makes it flinch. */
    isBrute: false,
    hitBySwing: i32(),
  },
  {
    requires: [
      Health,
      Material,
      [Md2Character, { src: GOBLIN_FILES.src }],
      [Animator, { clip: 'run' }],
      [NavAgent, { target: 'hero', speed: 0, stopDistance: 1.05, radius: 0.38, turnSpeed: 9, blockedBy: ['walls'] }],
    ],
    onAdd: ({ world, entity }) => world.addToGroup(entity, 'goblins'),
    onRemove: ({ world, entity }) => world.removeFromGroup(entity, 'goblins'),
  },
)

export const Corpse = defineComponent('Corpse', { seconds: 0 })

export const PickUp = defineComponent(
  'PickUp',
  { kind: oneOf('gem', 'heart', 'fury'), seconds: 0 },
  { requires: [MeshRenderer, Material] },
)

/** Sends the waves. */
export const Warren = defineComponent('Warren', {
  firstWave: 5,
  /** How many more each wave has than the last. */
  growth: 3,
  /** Goblins turn up between these distances from the centre. */
  innerRadius: 11,
  outerRadius: 13,
  /** Seconds between two goblins; at 0 a wave comes all at once. */
  interval: 0.5,
  goblinHp: 2,
  castShadows: true,
  /** Goblins of this wave that are yet to come. */
  waiting: i32(),
  /** Seconds until the next goblin or wave. */
  delay: 0,
})

/** Her sword has met a goblin. */
export const Blow = defineEvent('Blow', { entity: entityRef(), damage: 1, isHeavy: false })
