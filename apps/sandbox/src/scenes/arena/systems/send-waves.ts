import {
  Animator,
  distanceTo,
  emitParticles,
  headingTo,
  Material,
  Md2Character,
  overlap,
  playSound,
  Transform,
} from 'playset'
import type { Tick, Values, World } from 'playset'
import { along } from '../angles.js'
import { GOBLIN_FILES, SOUNDS } from '../files.js'
import { Battle, Goblin, Health, Warren } from '../state.js'

type Settings = Values<typeof Warren.schema>

const BREAK_SECONDS = 3
/** No goblin turns up nearer to her than this. */
const SAFE_DISTANCE = 6
const DUST = { burst: 18, color: '#b9a58c', size: [0.5, 0.9], lifetime: 0.7, spread: 1.2, opacity: 0.7 } as const

/** Lets a wave in, goblin by goblin, and the next one a little after the last of it has fallen. */
export function sendWaves({ world, dt }: Tick): void {
  const warren = world.get(world.find('warren')!, Warren)
  const battle = world.resource(Battle)
  if (warren.waiting === 0 && world.query(Goblin).count > 0) return
  if (warren.waiting === 0 && warren.delay === BREAK_SECONDS) playSound(world, SOUNDS.fanfare, { volume: 0.6 })

  warren.delay -= dt
  if (warren.delay > 0) return
  if (warren.waiting === 0) warren.waiting = warren.firstWave + warren.growth * battle.wave++
  while (warren.waiting > 0 && warren.delay <= 0) {
    spawnGoblin(world, warren, battle.wave)
    warren.delay = --warren.waiting > 0 ? warren.interval / (1 + battle.wave * 0.15) : BREAK_SECONDS
  }
}

/** Later waves are faster and tougher, and have more brutes. */
function spawnGoblin(world: World, warren: Settings, wave: number): void {
  const { goblinHp, castShadows, interval, waiting, innerRadius, outerRadius } = warren
  const bruteEvery = Math.max(3, 9 - wave)
  const isBrute = waiting % bruteEvery === 0
  const speed = Math.min(3.9, 2 + wave * 0.14) * (isBrute ? 0.8 : 0.9 + world.random() * 0.25)
  const hp = (goblinHp + Math.floor(wave / 5)) * (isBrute ? 3 : 1)
  const position = findRoom(world, innerRadius, outerRadius)
  const facing = headingTo(world, position, [0, 0, 0])
  const goblin = world.spawn(
    [Goblin, { speed, isBrute, damage: isBrute ? 18 : 8 }],
    [Health, { hp, max: hp }],
    [Transform, { position, rotation: [0, facing, 0], scale: isBrute ? 1.35 : 0.92 + world.random() * 0.16 }],
    [Md2Character, { skin: isBrute ? GOBLIN_FILES.red : GOBLIN_FILES.green }],
    [Material, { castShadow: castShadows }],
    [Animator, { time: world.random() * 0.5 }],
  )
  if (interval > 0) emitParticles(world, { ...DUST, at: goblin })
}

function findRoom(world: World, inner: number, outer: number): [number, number, number] {
  for (;;) {
    // The root spreads them evenly over the ring's area.
    const distance = Math.sqrt(inner * inner + world.random() * (outer * outer - inner * inner))
    const position = along(world.random() * 2 * Math.PI, distance)
    if (distanceTo(world, position, 'hero', { plane: 'xz' }) < SAFE_DISTANCE) continue
    if (overlap(world, { shape: 'circle', radius: 0.5, position, mask: ['walls'] }).length === 0) return position
  }
}
