import { AmbientLight, DirectionalLight, Entity, MeshRenderer, Transform } from 'playset'
import { Activity } from 'react'
import { Color, Euler, Plane, Raycaster, Sphere, Vector2, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { FrontCamera, mountGame, type MountedGame } from '../support/mount.js'
import { distance } from '../support/picture.js'

type Triple = [number, number, number]
interface Lighting {
  ambient: Color
  suns: { direction: Triple; color: Color }[]
}

const light = (css: string, intensity: number) => new Color(css).multiplyScalar(intensity)
const DEFAULT: Lighting = {
  ambient: light('white', 0.15),
  suns: [{ direction: [-0.4, -1, -0.3], color: light('white', 1) }],
}
const SURFACE = '#c06030'
const encode = (value: number) =>
  255 * Math.min(1, value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055)

function phong(normal: Vector3, toEye: Vector3, { ambient, suns }: Lighting) {
  const sum = new Color(SURFACE).multiply(ambient)
  let highlight = 0
  for (const { direction, color } of suns) {
    const ray = new Vector3(...direction).normalize()
    const facing = -ray.dot(normal)
    if (facing <= 0) continue
    const specular = 0.5 * Math.max(0, ray.reflect(normal).dot(toEye)) ** 32
    sum.add(new Color(SURFACE).multiplyScalar(facing).addScalar(specular).multiply(color))
    highlight = Math.max(highlight, specular)
  }
  return { rgb: sum.toArray().map(encode), highlight }
}

/** Casts a ray through each pixel, and compares what was drawn there with the formula. */
function compare(game: MountedGame, lighting: Lighting, normalAt: (caster: Raycaster) => Vector3 | null) {
  const picture = game.frame()
  const caster = new Raycaster()
  const found = { worst: 0, highlight: 0, pixels: 0 }
  found.pixels = picture.count((x, y) => {
    caster.setFromCamera(new Vector2((x + 0.5) / 32 - 1, 1 - (y + 0.5) / 32), game.state().camera)
    const normal = normalAt(caster)
    if (!normal) return false
    const { rgb, highlight } = phong(normal, caster.ray.direction.clone().negate(), lighting)
    found.worst = Math.max(found.worst, distance(picture.at(x, y), rgb))
    found.highlight = Math.max(found.highlight, highlight)
    return true
  })
  expect(found.pixels).toBeGreaterThan(500)
  return found
}

// Tilted so that the default camera sees the default light's highlight. With four vertices, it has to be per fragment.
const TILT: Triple = [-0.8, 0.25, 0]
const slopeNormal = new Vector3(0, 0, 1).applyEuler(new Euler(...TILT))
const slope = (
  <Entity>
    <Transform rotation={TILT} scale={6} />
    <MeshRenderer shape="plane" color={SURFACE} />
  </Entity>
)
function onSlope({ ray }: Raycaster) {
  const hit = ray.intersectPlane(new Plane(slopeNormal), new Vector3())
  return hit && hit.length() < 2.9 ? slopeNormal : null
}

test.each<[string, React.ReactNode, Lighting]>([
  ['no declared light', null, DEFAULT],
  ['a plain DirectionalLight', <DirectionalLight key="sun" />, DEFAULT],
  [
    'a coloured light and ambient',
    <>
      <DirectionalLight direction={[0, -3, -1]} color="#80c0ff" intensity={0.7} />
      <AmbientLight color="#ff8080" intensity={0.3} />
    </>,
    { ambient: light('#ff8080', 0.3), suns: [{ direction: [0, -3, -1], color: light('#80c0ff', 0.7) }] },
  ],
  [
    'a light turned with its entity, and a second one',
    <>
      <Transform rotation={[-Math.PI / 2, 0, 0]} position={[9, 9, 9]} />
      <DirectionalLight direction={[0, 0, -1]} intensity={0.5} />
      <Entity>
        <DirectionalLight direction={[-1, 0, 0]} color="lime" />
      </Entity>
    </>,
    {
      ambient: DEFAULT.ambient,
      suns: [
        { direction: [0, -1, 0], color: light('white', 0.5) },
        { direction: [-1, 0, 0], color: light('lime', 1) },
      ],
    },
  ],
])('every pixel follows the Phong formula with %s', async (_, lights, lighting) => {
  const game = await mountGame(
    <>
      {slope}
      <Entity>{lights}</Entity>
    </>,
  )
  const { worst, highlight } = compare(game, lighting, onSlope)
  expect(worst).toBeLessThan(1.5)
  expect(highlight).toBeGreaterThan(0.4)
})

test('a sphere has the lit side, the dark side and the highlight of the formula', async () => {
  const game = await mountGame(
    <>
      <FrontCamera span={1} />
      <Entity>
        <MeshRenderer shape="sphere" color={SURFACE} />
      </Entity>
    </>,
  )
  const { worst, highlight } = compare(game, DEFAULT, ({ ray }) => {
    const hit = ray.intersectSphere(new Sphere(new Vector3(), 0.5), new Vector3())
    return hit && hit.z > 0.2 ? hit.normalize() : null
  })
  // The sphere has facets, which the formula's has not.
  expect(worst).toBeLessThan(8)
  expect(highlight).toBeGreaterThan(0.45)
})

test('ambient lights add up and replace the default lights, which come back when they are hidden', async () => {
  const scene = (mode: 'visible' | 'hidden') => (
    <>
      {slope}
      <Activity mode={mode}>
        <Entity>
          <AmbientLight intensity={0.2} />
        </Entity>
        <Entity>
          <AmbientLight intensity={0.3} />
        </Entity>
      </Activity>
    </>
  )
  const game = await mountGame(scene('visible'))
  expect(compare(game, { ambient: light('white', 0.5), suns: [] }, onSlope).worst).toBeLessThan(1.5)
  game.rerender(scene('hidden'))
  expect(compare(game, DEFAULT, onSlope).worst).toBeLessThan(1.5)
})

test("three's fog applies", async () => {
  const game = await mountGame(
    <>
      {slope}
      <fog attach="fog" args={['#00ff00', 0, 1]} />
    </>,
  )
  expect(game.frame().centre).toEqual([0, 255, 0])
})
