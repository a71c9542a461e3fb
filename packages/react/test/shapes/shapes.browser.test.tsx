import {
  Camera,
  Camera2D,
  Entity,
  Freeze,
  Material,
  MeshRenderer,
  Particles,
  Shape,
  Sprite,
  Trail,
  Transform,
  type EntityTick,
  type TagProps,
} from 'playset'
import type { ReactNode } from 'react'
import { expect, test } from 'vitest'
import { drawing, letterOf } from '../sprite/art.js'
import { readFrom } from '../support/files.js'
import { mountGame } from '../support/mount.js'
import { distance, type Picture } from '../support/picture.js'

type Props = TagProps<typeof Shape.schema>

const At = ({ at = [0, 0, 0], scale = 1, children }: { at?: number[]; scale?: number; children: ReactNode }) => (
  <Entity>
    <Transform position={at} scale={scale} />
    {children}
  </Entity>
)

const flat = (scene: ReactNode) => (
  <>
    <Entity>
      <Camera2D height={64} />
    </Entity>
    {scene}
  </>
)

const STAR = Array.from({ length: 10 }, (_, i) =>
  [Math.sin, Math.cos].map((part) => part((i * Math.PI) / 5) * (i % 2 ? 11 : 26)),
)
const ZIGZAG = [
  [-24, -20],
  [-10, 22],
  [0, -20],
  [6, 0],
  [24, 4],
]

type Paint = (context: OffscreenCanvasRenderingContext2D) => void

const through =
  (points: number[][], isClosed: boolean): Paint =>
  (context) => {
    for (const [x, y] of points) context.lineTo(x, y)
    if (isClosed) context.closePath()
  }

const slice: Paint = (context) => {
  context.arc(0, 0, 25, 1, -3, true)
  context.lineTo(0, 0)
}

test('shapes cover the pixels that a 2D canvas does, at any zoom, and blend none twice', async () => {
  const { rerender, frame } = await mountGame()
  const cases: [Props, Paint][] = [
    [{ size: [41, 20.5], anchor: [0.25, 0] }, (context) => context.rect(-10.25, 0, 41, 20.5)],
    [
      { size: [50, 30], cornerRadius: 10, filled: false, strokeWidth: 4 },
      (context) => context.roundRect(-25, -15, 50, 30, 10),
    ],
    [{ shape: 'circle', radius: 25 }, (context) => context.arc(0, 0, 25, 0, 7)],
    [{ shape: 'circle', radius: 25, startAngle: 1, arc: -4 }, slice],
    [{ shape: 'circle', radius: 22, arc: 4, filled: false, strokeWidth: 8 }, (context) => context.arc(0, 0, 22, 0, 4)],
    [{ shape: 'polygon', points: STAR }, through(STAR, true)],
    [{ shape: 'polygon', points: STAR, filled: false, strokeWidth: 5 }, through(STAR, true)],
    [{ shape: 'line', points: ZIGZAG, filled: false, strokeWidth: 7 }, through(ZIGZAG, false)],
  ]
  for (const [props, paint] of cases) {
    for (const scale of [1, 2.5]) {
      rerender(
        flat(
          <At scale={scale}>
            <Shape {...props} opacity={0.5} />
          </At>,
        ),
      )
      const picture = frame()
      const context = new OffscreenCanvas(64, 64).getContext('2d', { willReadFrequently: true })!
      context.setTransform(scale, 0, 0, -scale, 32, 32)
      Object.assign(context, {
        lineWidth: props.strokeWidth,
        lineJoin: 'round',
        lineCap: props.shape === 'line' ? 'round' : 'butt',
      })
      paint(context)
      if (props.filled === false) context.stroke()
      else context.fill()
      const { data } = context.getImageData(0, 0, 64, 64)
      const isWrong = (x: number, y: number) => Math.abs(picture.at(x, y)[0] - data[(y * 64 + x) * 4 + 3] / 2) > 32
      // A pixel at a sharp corner has two edges in it, of which the shader measures one.
      expect(picture.count(isWrong), `${JSON.stringify(props)} at ${scale}`).toBeLessThanOrEqual(6)
    }
  }
})

test('sprites, shapes, see-through meshes and three.js objects are painted in one order', async () => {
  const { read } = readFrom({ '/red.png': await drawing('r') })
  const sprite = (at?: number[], scale = 40) => (
    <At at={at} scale={scale}>
      <Sprite src="/red.png" />
    </At>
  )
  const shape = (at?: number[]) => (
    <At at={at}>
      <Shape size={30} color="lime" />
    </At>
  )
  const pane = (z: number) => (
    <At at={[0, 0, z]} scale={20}>
      <MeshRenderer shape="plane" />
      <Material type="unlit" color="blue" opacity={0.5} />
    </At>
  )
  const object = (z: number, renderOrder = 0) => (
    <At at={[0, 0, z]} scale={20}>
      <mesh renderOrder={renderOrder}>
        <planeGeometry />
        <meshBasicMaterial color="blue" transparent opacity={0.5} depthWrite={false} toneMapped={false} />
      </mesh>
    </At>
  )
  const { rerender, loaded, draws } = await mountGame(null, { read })
  const cases: [ReactNode[], number[]][] = [
    [
      [sprite(), shape()],
      [0, 255, 0],
    ],
    [
      [shape(), sprite()],
      [255, 0, 0],
    ],
    [
      [shape([0, 0, 1]), sprite()],
      [0, 255, 0],
    ],
    [
      [pane(1), pane(-1), sprite()],
      [128, 0, 128],
    ],
    [
      [pane(3), pane(1), shape([0, 0, 2]), sprite()],
      [0, 128, 128],
    ],
    [
      [object(1), object(-1), sprite()],
      [128, 0, 128],
    ],
    [
      [object(-1, 1), sprite()],
      [128, 0, 128],
    ],
    [
      [object(1, -1), sprite()],
      [255, 0, 0],
    ],
  ]
  const show = (key: number, things: ReactNode[]) => {
    rerender(flat(things.map((thing, i) => <Entity key={`${key} ${i}`}>{thing}</Entity>)))
    return loaded()
  }
  for (const [i, [things, color]] of cases.entries())
    expect(distance((await show(i, things)).centre, color), `case ${i}`).toBeLessThan(3)

  const places = Array.from({ length: 36 }, (_, i) => [(i % 6) * 10 - 25, Math.floor(i / 6) * 10 - 25, 0])
  const crowd = await show(
    -1,
    places.flatMap((at) => [
      sprite(at, 4),
      <At key="bar" at={at}>
        <Shape size={2} color="lime" />
      </At>,
    ]),
  )
  expect([letterOf(crowd.at(7, 7)), letterOf(crowd.at(5, 5)), draws()]).toEqual(['g', 'r', 2])
})

test('in 3D, a billboard faces the camera, hides the particles behind it and not those in front', async () => {
  const dot = (x: number, z: number) => (
    <At at={[x, 0, z]}>
      <Particles rate={600} speed={0} size={1} endSize={1} color="red" endColor="red" />
    </At>
  )
  const { frame } = await mountGame(
    <>
      <Entity>
        <Transform position={[10, 0, 0]} rotation={[0, Math.PI / 2, 0]} />
        <Camera fov={30} />
      </Entity>
      <At>
        <Shape size={4} color="lime" billboard />
      </At>
      {dot(1, 1)}
      {dot(-1, -1)}
    </>,
  )
  for (let i = 0; i < 3; i++) frame(0.05)
  const picture = frame(0.05)
  expect(picture.at(19, 32)[0]).toBeGreaterThan(200)
  expect(letterOf(picture.at(43, 32))).toBe('g')
})

function fly({ world, entity }: EntityTick): void {
  if (!world.resource(Freeze).active) world.get(entity, Transform).position.x += 8
}

/** From where to where, in units along x, a row of pixels is covered. */
function spanOf(picture: Picture): number[] {
  const covered = Array.from({ length: 64 }, (_, x) => x).filter((x) => picture.at(x, 32)[0] > 60)
  return [covered[0] - 32, covered.at(-1)! - 31]
}

test('a trail moves smoothly between ticks, is blended once, and is still in a Freeze and after a restore', async () => {
  const { world, frame } = await mountGame(
    flat(
      <Entity onUpdate={fly}>
        <Transform position={[-32, 0, 0]} />
        <Trail duration={2 / 60} width={4} endWidth={4} opacity={0.5} endOpacity={0.5} />
      </Entity>,
    ),
  )
  frame(5.25 / 60)
  expect(spanOf(frame())).toEqual([-16, 4])
  const picture = frame(0.5 / 60)
  expect(spanOf(picture)).toEqual([-12, 8])
  expect(picture.count((x, y) => picture.at(x, y)[0] > 130)).toBe(0)
  const saved = world.snapshot()

  world.resource(Freeze).active = true
  expect([spanOf(frame(0.5 / 60)), spanOf(frame(0.5 / 60))]).toEqual([
    [-10, 10],
    [-10, 10],
  ])
  world.resource(Freeze).active = false
  frame(2 / 60)
  world.restore(saved)
  expect(spanOf(frame())).toEqual([-10, 10])
})
