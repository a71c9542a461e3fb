import { distanceTo, playSound, turnTowards, type Tick } from 'playset'
import { BLADE_TIME, playOnce, swingTime, swordArmOf } from '../clips.js'
import { SOUNDS } from '../files.js'
import { Hero, heroOf } from '../state.js'
import { guardsByDistance } from '../sword.js'

/** How far into its clip a swing may be followed by the next. */
const CHAIN_FROM = 0.55
/** He turns to a guard within this many metres. */
const AIM_RANGE = 3

/** A swing plays on the upper body alone, so he can run or jump through it. */
export function swingSword({ world, input, dt }: Tick): void {
  const entity = heroOf(world)
  const hero = world.get(entity, Hero)
  // Until the mouse is captured, a press of it, or of a finger, only turns the view.
  const isPressed = input.pressed('attack') || (input.pointer.locked && input.pressed('MouseLeft'))
  hero.wantsSwing = isPressed ? 0.3 : Math.max(0, hero.wantsSwing - dt)
  if (hero.doing !== 'running') return

  if ((hero.wantsSwing > 0 || input.held('attack')) && swingTime(world, entity) > CHAIN_FROM) {
    hero.wantsSwing = 0
    playOnce(world, swordArmOf(world, entity), 'Attack', 1.35)
    playSound(world, SOUNDS.swing, { volume: 0.6, speed: 0.95 + world.random() * 0.2 })
  }
  if (swingTime(world, entity) > BLADE_TIME) return
  const [nearest] = guardsByDistance(world, entity)
  if (nearest && distanceTo(world, entity, nearest) < AIM_RANGE) turnTowards(world, entity, nearest, 16 * dt)
}
