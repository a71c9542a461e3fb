import { Camera, Entity, FollowCamera, FreeCamera, OrbitCamera, Transform, useRenderLoop } from 'playset'
import type { EntityTick, PlaysetError } from 'playset'
import { renderGame } from 'playset/testing'
import type { ReactNode } from 'react'
import { Quaternion, Vector3, type Camera as ThreeCamera } from 'three'
import { describe, expect, onTestFinished, test } from 'vitest'
import { Frames } from '../../src/render/view/frames.js'

const rounded = (vector: { x: number; y: number; z: number }) =>
  [vector.x, vector.y, vector.z].map((value) => Math.round(value * 1000) / 1000 + 0)

const run = ({ world, entity, dt }: EntityTick) => void (world.get(entity, Transform).position.x += 6 * dt)

async function film(scene: ReactNode) {
  const errors: PlaysetError[] = []
  const game = await renderGame(scene, { onError: (error) => errors.push(error) })
  onTestFinished(() => game.unmount())
  const [view] = game.world.service(Frames).views
  const camera = (): ThreeCamera => view.camera
  const drawn = (name: string) =>
    new Vector3().fromArray(view.poses.matrixAt(view.world.entities.indexOf(game.world.find(name)!)), 9)
  return {
    ...game,
    view,
    errors,
    camera,
    drawn,
    named: (name: string) => game.world.find(name)!,
    position: () => rounded(camera().position),
    onScreen: (point: Vector3) => rounded(point.clone().project(camera())).slice(0, 2),
    async play(seconds: number, rate = 20) {
      for (let i = 0; i < seconds * rate; i++) await game.frame(1 / rate)
    },
  }
}

const scene = (controller: ReactNode, { runs = false, hero = 1 } = {}) => (
  <>
    <Entity name="camera">{controller}</Entity>
    {hero > 0 && (
      <Entity key={hero} name="hero" onUpdate={runs ? run : undefined}>
        <Transform position={[hero, 0, 0]} />
      </Entity>
    )}
  </>
)

describe('FollowCamera', () => {
  test('with no pose it starts in place, looking at the look offset', async () => {
    const game = await film(scene(<FollowCamera target="hero" offset={[2, 6, 8]} lookOffset={[0, 1, 0]} />))
    expect(game.position()).toEqual([3, 6, 8])
    expect(game.onScreen(new Vector3(1, 1, 0))).toEqual([0, 0])
    expect(game.view.needsFrame).toBe(false)
  })

  test.each([
    ['30 a second', [1 / 30]],
    ['60 a second', [1 / 60]],
    ['144 a second', [1 / 144]],
    ['uneven lengths', [0.004, 0.05, 0.011, 0, 0.021, 0.1, 0.007]],
  ])('it lags by exactly its damping, with frames of %s', async (_, lengths) => {
    const game = await film(scene(<FollowCamera target="hero" damping={0.1} />, { runs: true }))
    await game.play(2)
    for (let i = 0; i < 40; i++) {
      await game.frame(lengths[i % lengths.length])
      const hero = game.drawn('hero')
      expect(game.camera().position.x - hero.x).toBeCloseTo(-0.6, 6)
      expect(game.onScreen(hero)).toEqual([0, 0])
    }
  })

  test('with no damping it is rigid on the drawn position', async () => {
    const game = await film(scene(<FollowCamera target="hero" damping={0} />, { runs: true }))
    await game.frame(0.04)
    expect(game.drawn('hero').x).toBeLessThan(game.world.worldPosition(game.named('hero')).x)
    expect(rounded(game.camera().position.clone().sub(game.drawn('hero')))).toEqual([0, 4, 8])
  })

  test('from overhead the view does not spin', async () => {
    const game = await film(scene(<FollowCamera target="hero" offset={[0, 10, 0]} />, { runs: true }))
    const before = game.camera().quaternion.clone()
    await game.play(1)
    expect(game.camera().quaternion.angleTo(before)).toBeCloseTo(0, 6)
  })

  test('it cuts with a teleport, early in a long frame too, and with a leap', async () => {
    const game = await film(scene(<FollowCamera target="hero" damping={1} />))
    game.world.teleport(game.named('hero'), [4, 0, 0])
    await game.frame(0.1)
    expect(game.position()).toEqual([4, 4, 8])
    game.world.set(game.named('hero'), Transform, { position: [300, 0, 0] })
    await game.frame(0.1)
    expect(game.position()).toEqual([300, 4, 8])
  })

  test('it holds still without its target, and finds it again by name', async () => {
    const follow = <FollowCamera target="hero" />
    const game = await film(scene(follow, { hero: 0 }))
    await game.play(0.2)
    await game.rerender(scene(follow))
    expect(game.position()).toEqual([1, 4, 8])
    await game.rerender(scene(follow, { hero: 0 }))
    await game.play(0.2)
    expect(game.position()).toEqual([1, 4, 8])
    await game.rerender(scene(follow, { hero: 50 }))
    expect(game.position()).toEqual([50, 4, 8])
  })

  test('it eases to another target, and comes to rest', async () => {
    const game = await film(scene(<FollowCamera target="hero" damping={0} />))
    const other = game.world.spawn([Transform, { position: [30, 0, 0] }])
    game.world.set(game.named('camera'), FollowCamera, { target: other })
    await game.frame(0.02)
    expect([game.position(), game.view.needsFrame]).toEqual([[1, 4, 8], true])
    await game.play(1)
    expect([game.position(), game.view.needsFrame]).toEqual([[30, 4, 8], false])
  })

  test('it keeps following while another camera draws', async () => {
    const game = await film(scene(<FollowCamera target="hero" damping={0} />, { runs: true }))
    game.world.spawn([Camera, { priority: 1 }])
    await game.step(60)
    expect(rounded(game.drawn('camera'))).toEqual([7, 4, 8])
  })

  test('a shake that the game adds in each frame does not pile up', async () => {
    function Shake() {
      useRenderLoop(({ world }) => void (world.get(world.find('camera')!, Transform).position.y += 0.5))
      return <FollowCamera target="hero" />
    }
    const game = await film(scene(<Shake />))
    await game.play(1)
    expect(game.position()).toEqual([1, 4.5, 8])
  })
})

describe('OrbitCamera', () => {
  const from = (position: [number, number, number], orbit: ReactNode) =>
    scene(
      <>
        <Transform position={position} />
        {orbit}
      </>,
    )

  test('it stays where it was put, looking at the centre, and its distance moves it', async () => {
    const game = await film(from([0, 4, 4], <OrbitCamera center={[0, 1, 0]} />))
    expect([game.position(), game.onScreen(new Vector3(0, 1, 0))]).toEqual([
      [0, 4, 4],
      [0, 0],
    ])
    expect(game.world.get(game.named('camera'), OrbitCamera).distance).toBeCloseTo(5)
    await game.rerender(from([0, 4, 4], <OrbitCamera center={[0, 1, 0]} distance={10} />))
    await game.play(1.5)
    expect([game.position(), game.view.needsFrame]).toEqual([[0, 7, 8], false])
    await game.rerender(from([3, 1, 0], <OrbitCamera center={[0, 1, 0]} distance={10} />))
    await game.play(1)
    expect([game.position(), game.onScreen(new Vector3(0, 1, 0))]).toEqual([
      [3, 1, 0],
      [0, 0],
    ])
  })

  test('it keeps a running target in the middle, and stays where that died', async () => {
    const game = await film(scene(<OrbitCamera target="hero" distance={5} />, { runs: true }))
    await game.play(0.5, 144)
    expect(game.onScreen(game.drawn('hero'))).toEqual([0, 0])
    expect(game.camera().position.distanceTo(game.drawn('hero'))).toBeCloseTo(5)
    const before = game.position()
    game.world.destroy(game.named('hero'))
    await game.play(0.5)
    expect(game.position()).toEqual(before)
  })

  test('keys, also rebound ones, turn and zoom it to its limits while paused', async () => {
    const limits = { maxPitch: Math.asin(0.6), maxDistance: 10, turnSpeed: Math.PI / 2 }
    const game = await film(from([0, 0, 5], <OrbitCamera {...limits} controls={{ right: ['KeyL'] }} />))
    game.world.paused = true
    const keys = ['KeyL', 'ArrowUp', 'Minus']
    keys.forEach((key) => game.keyDown(key))
    await game.play(1)
    keys.forEach((key) => game.keyUp(key))
    game.keyDown('ArrowRight')
    await game.play(1.5)
    expect([game.position(), game.view.needsFrame]).toEqual([[8, 6, 0], false])
  })

  test('it ignores input while another camera draws', async () => {
    const game = await film(from([0, 0, 5], <OrbitCamera />))
    game.world.spawn([Camera, { priority: 1 }])
    game.keyDown('ArrowLeft')
    await game.play(0.5)
    expect(rounded(game.drawn('camera'))).toEqual([0, 0, 5])
  })
})

const controllers = {
  free: <FreeCamera />,
  follow: <FollowCamera target="hero" offset={[0, 3, -6]} damping={0} />,
  orbit: <OrbitCamera target="hero" distance={3} lookOffset={[0, 1, 0]} />,
}
const names = Object.keys(controllers) as (keyof typeof controllers)[]

test.each(names.flatMap((a) => names.filter((b) => b !== a).map((b) => [a, b])))(
  'swapping %s for %s does not jump',
  async (first, second) => {
    const game = await film(scene(controllers[first]))
    await game.play(1)
    const position = game.camera().position.clone()
    const turn = new Quaternion().copy(game.camera().quaternion)
    await game.rerender(scene(controllers[second]))
    // The longest way is half a turn at a distance of 7, some 20 units.
    for (let i = 0; i < 60; i++) {
      expect(game.camera().position.distanceTo(position)).toBeLessThan(i === 0 ? 1e-6 : 0.8)
      expect(game.camera().quaternion.angleTo(turn)).toBeLessThan(i === 0 ? 1e-6 : 0.15)
      position.copy(game.camera().position)
      turn.copy(game.camera().quaternion)
      await game.frame(1 / 60)
    }
    if (second === 'follow') expect(game.position()).toEqual([1, 3, -6])
    if (second === 'orbit') expect(game.onScreen(new Vector3(1, 1, 0))).toEqual([0, 0])
  },
)

describe.each(['follow', 'orbit'] as const)('%s', (name) => {
  test.each([2, -2])('a moving, turning parent of scale %i makes no difference', async (scale) => {
    const spin = (tick: EntityTick) => {
      run(tick)
      tick.world.get(tick.entity, Transform).rotation.y += tick.dt
    }
    const alone = await film(scene(controllers[name]))
    const game = await film(
      <>
        <Entity name="hero">
          <Transform position={[1, 0, 0]} />
        </Entity>
        <Entity onUpdate={spin}>
          <Transform position={[5, 1, 2]} rotation={[0.3, 1, 0.2]} scale={scale} />
          <Entity>{controllers[name]}</Entity>
        </Entity>
      </>,
    )
    await game.play(0.3, 144)
    expect(game.position()).toEqual(alone.position())
    expect(game.camera().quaternion.angleTo(alone.camera().quaternion)).toBeCloseTo(0, 5)
  })

  test('a target that is nowhere for a while leaves it whole', async () => {
    const game = await film(scene(controllers[name]))
    const before = game.position()
    for (const x of [NaN, Infinity, 1]) {
      game.world.teleport(game.named('hero'), [x, 0, 0])
      await game.play(0.1)
      expect(game.position()).toEqual(before)
    }
  })
})

test.each([
  [FollowCamera, { damping: -1 }],
  [FollowCamera, { damping: NaN }],
  [FollowCamera, { offset: [NaN, 0, 0] }],
  [FollowCamera, { lookOffset: [0, Infinity, 0] }],
  [FollowCamera, { target: 'camera' }],
  [OrbitCamera, { damping: -1 }],
  [OrbitCamera, { distance: NaN }],
  [OrbitCamera, { minDistance: 9, maxDistance: 2 }],
  [OrbitCamera, { maxPitch: NaN }],
  [OrbitCamera, { center: [NaN, 0, 0] }],
  [OrbitCamera, { sensitivity: NaN }],
  [OrbitCamera, { target: 'camera' }],
] as [typeof FollowCamera, object][])('bad values are reported once and move nothing: %#', async (Controller, bad) => {
  const game = await film(scene(<Controller target="hero" />))
  const before = game.position()
  await game.rerender(scene(<Controller target="hero" {...bad} />))
  await game.play(0.2)
  expect([game.position(), game.errors.map(({ code }) => code)]).toEqual([before, ['INVALID_CAMERA']])
  await game.rerender(scene(<Controller target="hero" />))
  game.world.teleport(game.named('hero'), [2, 0, 0])
  await game.play(0.2)
  expect(game.position()).toEqual([2, before[1], before[2]])
})

test.each([
  ['FollowCamera', FollowCamera],
  ['OrbitCamera', OrbitCamera],
] as [string, typeof FollowCamera][])(
  '%s eases to a new target, but cuts to one that a restore brings',
  async (_, Controller) => {
    const game = await film(scene(<Controller target="goal" />, { hero: 0 }))
    const { world } = game
    const first = world.spawn([Transform, { position: [3, 0, 0] }])
    const second = world.spawn()
    world.setName(first, 'goal')
    await game.play(1)
    const atFirst = game.position()
    const save = world.snapshot()

    world.setName(first, undefined)
    world.setName(second, 'goal')
    await game.frame(0.05)
    expect(game.position()).toEqual(atFirst)
    await game.play(1)
    expect(game.position()[0]).toBeCloseTo(atFirst[0] - 3)

    world.restore(save)
    await game.frame(0.05)
    expect(game.position()).toEqual(atFirst)
  },
)
