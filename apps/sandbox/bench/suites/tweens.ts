import { gsap } from 'gsap'
import { createWorld, keepHistory, Transform, tween, type Ease, type World } from 'playset/core'
import { times } from '../harness/cube-field.js'
import { garbageOf, race, type Contender } from '../harness/measure.js'
import { checkEqual, type Row } from '../harness/row.js'

// Each tween moves a position in three axes there and back for ever. GSAP moves plain objects, which is its fastest case,
// and Playset runs a whole tick, which also notes what has changed for those who draw it.

const COUNT = 10_000
const TICK_RATE = 60

const EASES: readonly (readonly [playset: Ease, gsap: string])[] = [
  ['linear', 'none'],
  ['quadOut', 'power1.out'],
  ['cubicInOut', 'power2.inOut'],
  ['sineInOut', 'sine.inOut'],
  ['backOut', 'back.out'],
]

const goalOf = (n: number) => ({ x: 1 + (n % 100), y: 1 + (n % 7), z: 1 + (n % 13) })
const durationOf = (n: number): number => 0.5 + (n % 8) * 0.25

function spawnTweened(world: World, n: number): number {
  const entity = world.spawn()
  const options = { duration: durationOf(n), ease: EASES[n % EASES.length][0], yoyo: true, repeat: Infinity }
  tween(world, entity, Transform, { position: goalOf(n) }, options)
  return entity
}

const saver = (world: World): Contender => ({ run: () => world.snapshot() })

function restorer(world: World): Contender {
  const saved = world.snapshot()
  return { run: () => world.restore(saved) }
}

/** Seeks the tick of a snapshot, so that no tick runs again. */
function rewinder(world: World): Contender {
  const history = keepHistory(world)
  world.step()
  return { run: () => void history.seek(history.earliest) }
}

export default async function tweens(): Promise<Row[]> {
  const world = createWorld({ tickRate: TICK_RATE })
  const entities = times(COUNT, (n) => spawnTweened(world, n))

  // GSAP's own clock is stopped, so that both get the same ticks.
  gsap.ticker.remove(gsap.updateRoot)
  const start = gsap.globalTimeline.time()
  const points = times(COUNT, (n) => {
    const point = { x: 0, y: 0, z: 0 }
    gsap.to(point, { ...goalOf(n), duration: durationOf(n), ease: EASES[n % EASES.length][1], yoyo: true, repeat: -1 })
    return point
  })
  let ticks = 0
  const ms = await race(
    { playset: { run: () => world.step() }, gsap: { run: () => gsap.updateRoot(start + ++ticks / TICK_RATE) } },
    { warmUp: 203, samples: 61, runsPerSample: 10 },
  )
  for (const [n, entity] of entities.entries()) {
    const { position } = world.get(entity, Transform)
    for (const axis of ['x', 'y', 'z'] as const) {
      // GSAP rounds times and values to millionths.
      checkEqual(`tween ${n}`, { playset: 100 + position[axis], gsap: 100 + points[n][axis] }, 1e-6)
    }
  }

  const garbage = garbageOf({ run: () => world.step() })
  const plain = createWorld({ tickRate: TICK_RATE })
  times(COUNT, () => plain.spawn())
  const saving = await race({ playset: saver(world), plain: saver(plain) })
  const restoring = await race({ playset: restorer(world), plain: restorer(plain) })
  const rewinding = await race({ playset: rewinder(world), plain: rewinder(plain) })
  const against = 'with no tweens'
  return [
    {
      work: 'Tick of 10k running tweens',
      unit: 'ms',
      playset: ms.playset,
      against: 'GSAP',
      value: ms.gsap,
      atLeast: 3,
    },
    { work: 'Garbage of a tick of 10k running tweens', unit: 'B', playset: garbage },
    {
      work: 'Snapshot of 10k entities, each with a tween',
      unit: 'ms',
      playset: saving.playset,
      against,
      value: saving.plain,
    },
    {
      work: 'Restore of 10k entities, each with a tween',
      unit: 'ms',
      playset: restoring.playset,
      against,
      value: restoring.plain,
    },
    {
      work: 'Rewind of 10k entities, each with a tween',
      unit: 'ms',
      playset: rewinding.playset,
      against,
      value: rewinding.plain,
    },
  ]
}
