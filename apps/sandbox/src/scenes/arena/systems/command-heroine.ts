import {
  angleDifference,
  Animator,
  atan2,
  emitParticles,
  headingTo,
  playSound,
  Transform,
  type Entity,
  type Tick,
  type World,
} from 'playset'
import { SOUNDS } from '../files.js'
import { goblinsNear } from '../goblins-near.js'
import { Fury, Heroine, Viewpoint } from '../state.js'

const DODGE_SECONDS = 0.22
const DODGE_EVERY = 0.8
/** How far into the clip `attack` the next swing may start. */
const CHAIN_FROM = 0.5
const AIM_RANGE = 2.6

/** Chooses what she does: a dodge cuts a swing short, and every third swing in a row is a whirl. */
export function commandHeroine({ world, input, dt }: Tick): void {
  const hero = world.find('hero')!
  const heroine = world.get(hero, Heroine)
  const animator = world.get(hero, Animator)
  const obeys = world.resource(Viewpoint).camera === 'game'
  const move = input.vector('move')
  const isSteered = move.x !== 0 || move.y !== 0
  const wanted = isSteered ? atan2(move.x, -move.y) : heroine.heading

  heroine.sinceDodge += dt
  heroine.wantsSwing = obeys && (heroine.wantsSwing || input.pressed('attack'))
  const isOver = heroine.doing === 'dodging' ? heroine.sinceDodge > DODGE_SECONDS : animator.finished
  if (isOver) world.set(hero, Heroine, { doing: 'moving', chain: 0 })
  if (!obeys || heroine.doing === 'dodging') return

  if (input.pressed('dodge') && heroine.sinceDodge > DODGE_EVERY) {
    world.set(hero, Heroine, { doing: 'dodging', heading: wanted, sinceDodge: 0, wantsSwing: false })
    playSound(world, SOUNDS.dodge, { volume: 0.3, speed: 0.7 })
    emitParticles(world, { at: hero, burst: 12, color: '#d9c7a8', size: [0.3, 0.5], lifetime: 0.4, spread: 1.4 })
  } else if (heroine.wantsSwing || input.held('attack')) {
    if (heroine.doing === 'moving' || animator.time >= CHAIN_FROM) startSwing(world, hero, aim(world, hero, wanted))
  }
}

function startSwing(world: World, hero: Entity, heading: number): void {
  const { swing, chain } = world.get(hero, Heroine)
  const whirls = chain % 3 === 2 || world.has(hero, Fury)
  const doing = whirls ? 'whirling' : 'swinging'
  world.set(hero, Heroine, { doing, heading, swing: swing + 1, chain: chain + 1, wantsSwing: false })
  world.set(hero, Animator, { clip: 'attack', loop: false, time: 0 })
  playSound(world, SOUNDS.swing, { volume: 0.6, speed: whirls ? 0.75 : 1 + (chain % 3) * 0.12 })
}

/** Helps her aim: at the nearest goblin that is not behind her. */
function aim(world: World, hero: Entity, wanted: number): number {
  const { position } = world.get(hero, Transform)
  for (const goblin of goblinsNear(world, position, AIM_RANGE)) {
    const heading = headingTo(world, hero, goblin)
    if (Math.abs(angleDifference(wanted, heading)) < 1.8) return heading
  }
  return wanted
}
