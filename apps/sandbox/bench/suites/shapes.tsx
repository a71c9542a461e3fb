import {
  Camera2D,
  defineComponent,
  Entity,
  Material,
  MeshRenderer,
  Shape,
  Sprite,
  Trail,
  Transform,
  vec2,
  type Tick,
  type World,
} from 'playset'
import { nextTask, race } from '../harness/measure.js'
import { askEach, onOwnPage } from '../harness/own-page.js'
import { gameRig } from '../harness/rig.js'
import type { Row } from '../harness/row.js'

// Crowds that circle about, spread over the whole view, so that what overlaps changes in every tick.

const [WIDTH, HEIGHT] = [1280, 720]
const CROWDS = { enemies: 2000, trails: 500, glass: 10_000, mixed: 10_000 }
type Crowd = keyof typeof CROWDS

const fraction = (n: number, step: number): number => ((n + 1) * step) % 1

const Orbit = defineComponent('Orbit', { centre: vec2(), phase: 0 })

function orbit({ world }: Tick): void {
  world.query(Transform, Orbit).each((_, { position }, { centre, phase }) => {
    position.x = centre.x + Math.cos(world.tick / 20 + phase) * 40
    position.y = centre.y + Math.sin(world.tick / 20 + phase) * 40
  })
}

function paintSquare(): string {
  const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 })
  canvas.getContext('2d')!.fillRect(0, 0, 16, 16)
  return canvas.toDataURL()
}

function spawnCrowd(world: World, crowd: Crowd): void {
  const src = paintSquare()
  for (let n = 0; n < CROWDS[crowd]; n++) {
    const centre = [(fraction(n, 0.7548776662) - 0.5) * WIDTH, (fraction(n, 0.569840291) - 0.5) * HEIGHT]
    const entity = world.spawn([Orbit, { centre, phase: n }])
    if (crowd === 'trails') {
      world.add(entity, Trail, { width: 4 })
    } else if (crowd === 'enemies') {
      world.add(entity, Sprite, { src })
      world.spawnChild(entity, [Transform, { position: [0, 12, 0] }], [Shape, { size: [16, 2], color: 'lime' }])
    } else {
      world.set(entity, Transform, { position: [0, 0, fraction(n, Math.SQRT2) * 50], scale: 6 })
      if (crowd === 'mixed' && n % 10 === 0) {
        world.add(entity, Sprite, { src, size: [1, 1] })
        continue
      }
      world.add(entity, MeshRenderer, { shape: n % 2 === 0 ? 'box' : 'plane' })
      world.add(entity, Material, { type: 'unlit', opacity: 0.5 })
    }
  }
}

const open = onOwnPage('Playset', async (crowd: Crowd) => {
  const rig = await gameRig(
    <Entity>
      <Camera2D height={HEIGHT} />
    </Entity>,
  )
  spawnCrowd(rig.world, crowd)
  rig.world.addSystem(orbit)
  rig.advance(0)
  while (rig.world.assets.loading) await nextTask()
  return rig
})

export default async function shapes(): Promise<Row[]> {
  const all = {
    enemies: await open('enemies'),
    trails: await open('trails'),
    glass: await open('glass'),
    mixed: await open('mixed'),
  }
  await askEach(all, 'verifyThenStub')
  const ms = await race(all, { warmUp: 40, samples: 9, runsPerSample: 6, inFrames: true })
  const draws = await askEach(all, 'draws')
  const enemies = 'Frame of 2,000 moving sprites, each with a health bar'
  const trails = 'Frame of 500 trails of half a second'
  const glass = 'Frame of 10,000 moving see-through meshes in 2 shapes'
  const mixed = 'The same, with a sprite in place of every tenth'
  return [
    { work: enemies, unit: 'ms', playset: ms.enemies },
    { work: `${enemies}: draws`, unit: '', playset: draws.enemies, atMost: 32 },
    { work: trails, unit: 'ms', playset: ms.trails },
    { work: `${trails}: draws`, unit: '', playset: draws.trails, atMost: 1 },
    { work: glass, unit: 'ms', playset: ms.glass },
    { work: `${glass}: draws`, unit: '', playset: draws.glass, atMost: 32 },
    { work: mixed, unit: 'ms', playset: ms.mixed },
    { work: `${mixed}: draws`, unit: '', playset: draws.mixed, atMost: 32 },
  ]
}
