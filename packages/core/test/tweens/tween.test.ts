import {
  Camera2D,
  color,
  createWorld,
  defineComponent,
  defineResource,
  ease,
  entityRef,
  f32,
  FollowCamera,
  Freeze,
  i32,
  keepHistory,
  object,
  Presentation,
  quaternionFromEuler,
  record,
  replay,
  skipToEnd,
  Sprite,
  Transform,
  tween,
  TweenFinish,
  vec2,
  type Ease,
} from 'playset/core'
import { expect, test, vi } from 'vitest'
import { EASES } from '../../src/features/tweens/eases.js'
import { codeOf } from '../world/code-of.js'

const Lamp = defineComponent('TweenedLamp', {
  glow: 0,
  small: f32(),
  count: i32(),
  size: vec2(1),
  tint: color('red'),
  limit: object<number | null>(null),
  label: '',
  late: 0,
  on: true,
  owner: entityRef(),
})
const Fade = defineResource('TweenedFade', { amount: 0 })

function setUp() {
  const world = createWorld({ capacity: 64, tickRate: 10 })
  const entity = world.spawn(Lamp)
  const finished: number[] = []
  world.on(TweenFinish, ({ id }) => finished.push(id))
  return { world, entity, finished, lamp: () => world.get(entity, Lamp), pose: () => world.get(entity, Transform) }
}

test('each kind of field is mixed, and ends on exactly what was given', () => {
  const { world, entity, lamp, finished } = setUp()
  const goal = { glow: 0.3, small: 1, count: 5, tint: 'blue', limit: 4, late: 8 }
  const id = tween(world, entity, Lamp, { ...goal, size: { y: 3 } })
  world.step(5)
  expect(lamp()).toMatchObject({ glow: 0.15, small: 0.5, count: 3, tint: '#800080', limit: 4, late: 4 })
  lamp().size.x = 7
  world.step(5)
  expect(lamp()).toMatchObject({ ...goal, size: { x: 7, y: 3 } })
  expect([finished, world.isPending(id), world.cancel(id)]).toEqual([[id], false, false])
})

test('angles go all the way round, and a quaternion the shortest way', () => {
  const { world, entity, pose } = setUp()
  tween(world, entity, Transform, { rotation: 2 * Math.PI })
  world.step(5)
  expect({ ...pose().rotation }).toEqual({ x: 0, y: 0, z: Math.PI })
  expect(pose().quaternion.z).toBeCloseTo(1)
  // It replaces the tween of the angles.
  tween(
    world,
    entity,
    Transform,
    { quaternion: quaternionFromEuler({ x: 0, y: 0, z: -Math.PI / 2 }) },
    { duration: 0.4 },
  )
  world.step(2)
  expect(pose().rotation.z).toBeCloseTo(-0.75 * Math.PI)
  world.step(9)
  expect(pose().rotation.z).toBeCloseTo(-Math.PI / 2)
  tween(world, entity, Transform, { quaternion: quaternionFromEuler({ x: 0, y: 0, z: 1 }) }, { relative: true })
  world.step(10)
  expect(pose().rotation.z).toBeCloseTo(1 - Math.PI / 2)
})

test('the eases are the usual curves', () => {
  const curves: Record<string, (t: number) => number> = {
    quad: (t) => t ** 2,
    cubic: (t) => t ** 3,
    quart: (t) => t ** 4,
    quint: (t) => t ** 5,
    sine: (t) => 1 - Math.cos((t * Math.PI) / 2),
    expo: (t) => 2 ** (10 * t - 10),
    circ: (t) => 1 - Math.sqrt(1 - t * t),
    back: (t) => 2.70158 * t ** 3 - 1.70158 * t ** 2,
    elastic: (t) => -(2 ** (10 * t - 10)) * Math.sin(((t * 10 - 10.75) * 2 * Math.PI) / 3),
    bounce: (t) => 1 - bounceOut(1 - t),
  }
  function bounceOut(t: number) {
    const [, middle, floor] = [
      [1, 0, 0],
      [2, 1.5, 0.75],
      [2.5, 2.25, 0.9375],
      [3, 2.625, 0.984375],
    ].find(([end]) => t < end / 2.75)!
    return 7.5625 * (t - middle / 2.75) ** 2 + floor
  }
  for (const [family, curve] of Object.entries(curves)) {
    for (const t of [0.1, 0.3, 0.45, 0.7, 0.95]) {
      const digits = family === 'expo' ? 2 : 9
      expect(ease(`${family}In` as Ease, t)).toBeCloseTo(curve(t), digits)
      expect(ease(`${family}Out` as Ease, t)).toBeCloseTo(1 - curve(1 - t), digits)
      expect(ease(`${family}InOut` as Ease, t)).toBeCloseTo(
        t < 0.5 ? curve(2 * t) / 2 : 1 - curve(2 - 2 * t) / 2,
        digits,
      )
    }
  }
  for (const name of EASES) expect([ease(name, -1), ease(name, 1)]).toEqual([0, 1])
})

test('a flash that has only a start fades all the way, however often it starts again', () => {
  const { world, entity, lamp } = setUp()
  for (let i = 0; i < 3; i++) {
    tween(world, entity, Lamp, {}, { from: { glow: 1, tint: 0xffffff } })
    expect(lamp()).toMatchObject({ glow: 1, tint: '#ffffff' })
    world.step(i)
  }
  world.step(10)
  expect(lamp()).toMatchObject({ glow: 0, tint: 'red' })
})

test('the jump back to the start of a repeat is a teleport', () => {
  const { world, entity } = setUp()
  tween(world, entity, Transform, { position: 1 }, { duration: 0.2, repeat: 1 })
  const jumps = [1, 2, 3, 4].map(() => (world.step(), world.teleported.size))
  expect(jumps).toEqual([0, 0, 1, 0])
})

test('hooks run, and may start, cancel and destroy', () => {
  const world = createWorld({ capacity: 64, tickRate: 10 })
  const seen: number[] = []
  const Fuse = defineComponent('TweenedFuse', { left: 4 }, { onChange: { left: burn } })
  function burn({ entity }: { entity: number }) {
    seen.push(world.get(entity, Fuse).left)
    for (let i = 0; i < 20; i++) tween(world, Fade, { amount: i }, { duration: 0 })
    if (seen.length === 2) world.destroy(entity)
  }
  tween(world, world.spawn(Fuse), Fuse, { left: 0 }, { duration: 0.4 })
  world.step(5)
  expect([seen, world.resource(Fade).amount, world.needsTick]).toEqual([[3, 2], 19, false])
})

test('a world sleeps while no tween can move', () => {
  const { world } = setUp()
  const id = tween(world, Fade, { amount: 1 }, { repeat: -1 })
  expect(world.needsTick).toBe(true)
  world.resource(Freeze).active = true
  expect(world.needsTick).toBe(false)
  world.resource(Freeze).active = false
  world.cancel(id)
  expect(world.needsTick).toBe(false)
})

test('what is only for show changes no hash and no id, and outlasts a restore', () => {
  const run = (zoom: number, hasSpark: boolean) => {
    const { world, finished } = setUp()
    const camera = world.spawn([Camera2D, { zoom }], FollowCamera, [Transform, { position: zoom }])
    const spark = hasSpark ? world.spawn(Presentation) : 0
    const shown = tween(world, spark, Transform, { scale: 3 })
    const ids = [tween(world, camera, Camera2D, { zoom: 5 }), tween(world, camera, Transform, { position: 9 })]
    world.step(5)
    const hash = world.hash()
    world.restore(world.snapshot())
    world.step(5)
    expect(world.get(camera, Camera2D).zoom).toBe(5)
    expect(finished).toEqual(hasSpark ? [...ids, shown] : ids)
    if (hasSpark) expect([Math.sign(shown), world.get(spark, Transform).scale.x]).toEqual([-1, 3])
    return { hash, ids }
  }
  expect(run(2, true)).toEqual(run(3, false))
})

test('one that a click starts, cancels or skips between ticks is replayed and rewound', () => {
  const { world, entity } = setUp()
  const recording = record(world)
  const history = keepHistory(world)
  const hashes: string[] = []
  const play = () => [1, 2].forEach(() => (world.step(), hashes.push(world.hash())))
  play()
  const first = tween(world, entity, Lamp, { glow: 1 }, { delay: 0.1 })
  const second = tween(world, Fade, { amount: 1 })
  play()
  world.cancel(first)
  play()
  skipToEnd(world, second)
  play()
  const other = createWorld({ capacity: 64, tickRate: 10 })
  replay(other, recording.stop())
  other.step(8)
  expect(other.hash()).toBe(hashes[7])
  for (const tick of [7, 5, 3]) {
    void history.seek(tick)
    expect(world.hash()).toBe(hashes[tick - 1])
  }
})

test('types and checks catch what cannot be tweened, and a refused call changes nothing', () => {
  const { world, entity } = setUp()
  const before = world.hash()
  const codes = [
    // @ts-expect-error There is no such field.
    () => tween(world, entity, Transform, { x: 1 }),
    // @ts-expect-error A text is not tweened.
    () => tween(world, entity, Lamp, { label: 'a' }),
    // @ts-expect-error Nor is a boolean.
    () => tween(world, entity, Lamp, { on: false }),
    // @ts-expect-error Nor an entity.
    () => tween(world, entity, Lamp, { owner: 3 }),
    () => tween(world, entity, Lamp, { tint: 'blurple' }, { from: { glow: 1 } }),
    () => tween(world, entity, Lamp, { glow: NaN }),
    () => tween(world, entity, Lamp, {}),
    // @ts-expect-error It is another library's name.
    () => tween(world, entity, Lamp, { glow: 1 }, { ease: 'power2.out' }),
    // @ts-expect-error And so is this.
    () => tween(world, entity, Lamp, { glow: 1 }, { onComplete() {} }),
    () => tween(world, entity, Lamp, { glow: 1 }, { duration: -1 }),
    () => tween(world, entity, Lamp, { glow: 1 }, { repeat: 0.5 }),
    () => tween(world, entity, Camera2D, { zoom: 1 }),
    // @ts-expect-error A component needs a target.
    () => tween(world, Lamp, { glow: 1 }),
  ].map(codeOf)
  const expected = ['UNKNOWN_FIELD', ...Array(6).fill('INVALID_VALUE'), ...Array(4).fill('INVALID_OPTION')]
  expect(codes).toEqual([...expected, 'MISSING_COMPONENT', 'INVALID_DEFINITION'])
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  expect([1, 2].map(() => tween(world, 'nobody', Transform, { scale: 2 }))).toEqual([0, 0])
  expect([warn.mock.calls.length, world.hash()]).toEqual([1, before])
  warn.mockRestore()
})

test('yoyos that cut each other short leave their fields at rest', () => {
  const { world, entity, lamp, pose } = setUp()
  const bounce = { duration: 0.4, yoyo: true }
  for (let hit = 0; hit < 4; hit++) {
    tween(world, entity, Transform, { scale: 1.5 }, bounce)
    tween(world, entity, Transform, { position: { y: 8 } }, { ...bounce, relative: true })
    tween(world, entity, Lamp, { tint: 'blue' }, bounce)
    world.step(3)
    expect(pose().position.y).toBe(6)
  }
  world.step(10)
  expect([pose().scale.x, pose().position.y, lamp().tint]).toEqual([1, 0, 'red'])
})

test('a tween does not count from a value that means automatic, and says so', () => {
  const { world } = setUp()
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const camera = world.spawn(Camera2D)
  const sprite = world.spawn([Sprite, { size: [10, -1] }])
  tween(world, camera, Camera2D, { height: 100 })
  tween(world, sprite, Sprite, { size: 20 })
  world.step()
  expect([world.get(camera, Camera2D).height, { ...world.get(sprite, Sprite).size }]).toEqual([100, { x: 11, y: 20 }])
  expect(warn.mock.calls.join()).toMatch(/Camera2D.height is 0.*"from".*Sprite.size is -1/)
  warn.mockRestore()
})

test('a pan that a FollowCamera would undo is warned of', () => {
  const { world, entity } = setUp()
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const camera = world.spawn(FollowCamera)
  tween(world, camera, Transform, { position: 9 })
  expect(warn).not.toHaveBeenCalled()
  world.set(camera, FollowCamera, { target: entity })
  tween(world, camera, Transform, { position: 9 })
  expect(warn.mock.calls.join()).toContain('lookOffset')
  warn.mockRestore()
})
