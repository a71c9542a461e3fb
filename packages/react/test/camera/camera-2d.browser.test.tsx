import { Camera2D, Entity, FollowCamera, screenToWorld, Transform, type EntityTick } from 'playset'
import { useMemo } from 'react'
import { DataTexture } from 'three'
import { expect, test } from 'vitest'
import { userEvent } from 'vitest/browser'
import { mountGame } from '../support/mount.js'
import type { Picture } from '../support/picture.js'

/** A board of black and `color` squares, one unit each. */
function Board({ side, color, z = 0 }: { side: number; color: string; z?: number }) {
  const map = useMemo(() => {
    const texels = Uint32Array.from({ length: side * side }, (_, i) =>
      ((i % side) + Math.floor(i / side)) % 2 ? 0xff000000 : 0xffffffff,
    )
    return Object.assign(new DataTexture(new Uint8Array(texels.buffer), side, side), { needsUpdate: true })
  }, [side])
  return (
    <mesh position-z={z}>
      <planeGeometry args={[side, side]} />
      <meshBasicMaterial map={map} color={color} toneMapped={false} />
    </mesh>
  )
}

/** The lengths of the runs of equal values, apart from the two that the edges cut. */
function runs(length: number, valueAt: (i: number) => number): Set<number> {
  const starts = Array.from({ length }, (_, i) => i).filter((i) => i > 0 && valueAt(i) !== valueAt(i - 1))
  return new Set(starts.slice(1).map((start, i) => start - starts[i]))
}

const redPixels = (picture: Picture): string =>
  Array.from({ length: picture.width * picture.height }, (_, i) => picture.at(i % picture.width, i / picture.width)[0])
    .flatMap((red, i) => (red > 0 ? [`${i}:${red}`] : []))
    .join()

test('it sees 10,000 units each way, rolls with its entity, and keeps its height through a resize', async () => {
  const game = await mountGame(
    <>
      <Entity name="camera">
        <Camera2D height={16} />
      </Entity>
      {[-10_001, -9999, 9999, 10_001].map((z, i) => (
        <mesh key={z} position={[i * 2 - 1, 5, z]}>
          <planeGeometry args={[2, 2]} />
        </mesh>
      ))}
    </>,
  )
  expect(game.frame().covered).toBe(2 * 8 * 8)
  expect(game.frame().isCovered(36, 12)).toBe(true)
  game.world.set(game.world.find('camera')!, Transform, { rotation: [0, 0, Math.PI / 2] })
  expect(game.frame().isCovered(52, 36)).toBe(true)
  game.box.style.height = '32px'
  await expect.poll(() => game.canvas.height).toBe(32)
  expect(game.frame().covered).toBe(2 * 4 * 4)
})

test.each([
  { size: 63, dpr: 1, scale: 3 },
  { size: 63, dpr: 1.25, scale: 4 },
  { size: 61, dpr: 1.5, scale: 5 },
  { size: 57, dpr: 1.1, scale: 3 },
])('each art pixel is $scale pixels at $size CSS pixels and a ratio of $dpr', async ({ size, dpr, scale }) => {
  const game = await mountGame(
    <>
      <Entity name="camera">
        <Camera2D height={19} pixelPerfect />
      </Entity>
      <Board side={64} color="white" />
    </>,
    { size, dpr, gl: { antialias: true } },
  )
  for (const x of [0, 0.1, 0.5, 1 / 6, -3.37]) {
    game.world.set(game.world.find('camera')!, Transform, { position: [x, x * 2, 0] })
    const picture = game.frame()
    expect(picture.count((x, y) => picture.at(x, y)[0] % 255 !== 0)).toBe(0)
    expect(runs(picture.width, (x) => picture.at(x, 9)[0])).toEqual(new Set([scale]))
    expect(runs(picture.height, (y) => picture.at(9, y)[0])).toEqual(new Set([scale]))
  }
  expect(game.canvas.getBoundingClientRect().width * dpr).toBeCloseTo(game.canvas.width, 1)
})

test.each([
  ['a rigid FollowCamera', 0],
  ['a damped FollowCamera', 0.05],
  ['a child camera', undefined],
])('the target of %s stands still on the screen', async (_, damping) => {
  const walk = ({ world, entity, dt }: EntityTick) => {
    const { position } = world.get(entity, Transform)
    position.x += 30 * dt
    position.y -= 7.3 * dt
  }
  const lens = <Camera2D height={21} pixelPerfect />
  const game = await mountGame(
    <>
      <Entity name="hero" onUpdate={walk}>
        <Entity>
          <Board side={4} color="red" />
        </Entity>
        {damping === undefined && <Entity>{lens}</Entity>}
      </Entity>
      {damping !== undefined && (
        <Entity>
          {lens}
          <FollowCamera target="hero" damping={damping} />
        </Entity>
      )}
    </>,
    { size: 63, gl: { antialias: true } },
  )
  for (let i = 0; i < 6; i++) game.frame(0.25)
  const pictures = new Set(Array.from({ length: 30 }, (_, i) => redPixels(game.frame(0.007 + (i % 5) * 0.0031))))
  expect(pictures.size).toBe(1)
  expect([...pictures][0].match(/:255/g)).toHaveLength(8 * 9)
})

test('the scenery never steps back, and holds still while the target is in the dead zone', async () => {
  const { world, frame, state } = await mountGame(undefined, { size: 33 })
  const hero = world.spawn()
  world.spawn([Camera2D, { pixelPerfect: true }], [FollowCamera, { target: hero, deadZone: 10.6, damping: 0.4 }])
  const seen = Array.from({ length: 60 }, (_, i) => {
    world.set(hero, Transform, { position: [i * 0.37, 0, 0] })
    frame(1 / 60)
    return Math.round(state().camera.position.x - 0.5)
  })
  expect(new Set(seen.slice(0, 14)).size).toBe(1)
  expect(seen).toEqual(seen.toSorted((a, b) => a - b))
  expect(seen.at(-1)).toBeGreaterThan(5)
})

test('a DOM handler finds the point under the real pointer', async () => {
  const { world, frame, box } = await mountGame()
  world.spawn([Camera2D, { height: 16 }], [Transform, { position: [100, 0, 0] }])
  frame()
  let clicked = { x: NaN, y: NaN }
  box.addEventListener('click', () => (clicked = screenToWorld(world, world.input.pointer)))
  await userEvent.click(box, { position: { x: 48, y: 8 } })
  expect(clicked.x).toBeCloseTo(104, 0)
  expect(clicked.y).toBeCloseTo(6, 0)
})
