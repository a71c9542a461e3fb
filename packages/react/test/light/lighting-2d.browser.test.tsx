import { AmbientLight, DirectionalLight, Entity, Lighting2D, PointLight, SpotLight, TileMap, Transform } from 'playset'
import type { ReactNode } from 'react'
import { Color } from 'three'
import { expect, test } from 'vitest'
import { drawing, pngOfPixels } from '../sprite/art.js'
import { flat, It, show } from '../sprite/stage.js'
import { distance } from '../support/picture.js'

const GREY = [180, 140, 100]
const FLIPPED = 2 ** 31

const At = ({ at = [0, 0, 0], children }: { at?: number[]; children: ReactNode }) => (
  <Entity>
    <Transform position={at} />
    {children}
  </Entity>
)

/** What a surface shows in this much white light. */
function shaded(light: number): number[] {
  const hex = new Color(`rgb(${GREY.join()})`).multiplyScalar(light).getHex()
  return [hex >> 16, (hex >> 8) & 255, hex & 255]
}

/** A view of 64 units, whose top half is a map of two tiles and whose bottom half is two sprites. The right ones are flipped. */
async function mountRoom() {
  const map = {
    type: 'map',
    orientation: 'orthogonal',
    width: 2,
    height: 1,
    tilewidth: 32,
    tileheight: 32,
    tilesets: [{ firstgid: 1, name: 'set', image: 'a.png', tilewidth: 32, tileheight: 32, columns: 1, tilecount: 1 }],
    layers: [{ type: 'tilelayer', name: 'tiles', width: 2, height: 1, data: [1, 1 + FLIPPED] }],
  }
  const filled = (rgb: number[]) => pngOfPixels(32, Array.from({ length: 1024 }, () => [...rgb, 255]).flat())
  const game = await show(flat(null, 64), {
    '/map.tmj': JSON.stringify(map),
    '/a.png': await filled(GREY),
    '/right.png': await filled([218, 128, 218]),
    '/up.png': await filled([128, 218, 218]),
    '/small.png': await drawing('b'),
  })
  async function draw(lights: ReactNode, { normalMap = '', lit = true, name = 'a.png' } = {}) {
    const room = [
      <At key="map" at={[-32, 32, -50]}>
        <TileMap src="/map.tmj" lit={lit} normalMaps={normalMap ? { [name]: normalMap } : {}} />
      </At>,
      <It key="left" src="/a.png" at={[-16, -16, 7]} {...{ normalMap, lit }} />,
      <It key="right" images={[{ src: '/a.png', normalMap }]} at={[16, -16, 0]} flipX lit={lit} />,
    ]
    game.rerender(flat([room, <Entity key="lights">{lights}</Entity>], 64))
    await game.world.ready()
    return game.loaded()
  }
  return { ...game, draw }
}

const QUARTERS = [16, 48].flatMap((y) => [16, 48].map((x) => [x, y] as const))

test('lights fall alike on sprites and tiles, by the documented formula, and only with Lighting2D', async () => {
  const { draw, draws, renderer, errors } = await mountRoom()
  const torch = (
    <At at={[5, 3, 100]}>
      <AmbientLight intensity={0.02} />
      <PointLight distance={24} intensity={1.2} />
    </At>
  )
  const dark = (lights: ReactNode) => (
    <>
      <Lighting2D />
      {lights}
    </>
  )
  const plain = await draw(torch)
  expect(plain.count((x, y) => distance(plain.at(x, y), GREY) > 0)).toBe(0)
  const lit = await draw(dark(torch))
  const lightAt = (x: number, y: number) =>
    0.02 + 1.2 * Math.max(0, 1 - ((x - 31.5 - 5) ** 2 + (31.5 - y - 3) ** 2) / 24 ** 2) ** 2
  expect(lit.count((x, y) => distance(lit.at(x, y), shaded(lightAt(x, y))) > 2)).toBe(0)
  expect(draws()).toBe(2)

  const programs = renderer.info.programs!.length
  const spot = await draw(dark(<SpotLight distance={0} direction={[1, 0, 0]} angle={0.5} />))
  expect([spot.at(60, 30), spot.at(60, 34), spot.at(4, 32), spot.at(36, 60)]).toEqual(
    [1.15, 1.15, 0.15, 0.15].map(shaded),
  )
  // Those out of view leave room for the last.
  const crowd = Array.from({ length: 300 }, (_, i) => (
    <At key={i} at={[(299 - i) * 100, 0, 0]}>
      <PointLight decay={0} intensity={0.35} />
    </At>
  ))
  expect((await draw(dark(crowd))).centre).toEqual(shaded(0.5))
  expect(renderer.info.programs!.length).toBe(programs)

  expect((await draw(dark(torch), { lit: false })).differences(plain, 0)).toBe(0)
  expect((await draw(<Lighting2D visible={false} />)).differences(plain, 0)).toBe(0)
  expect(errors).toEqual([])
})

test('a normal map turns with its picture, and one that does not fit is reported', async () => {
  const { draw, errors } = await mountRoom()
  const from = (x: number, y: number) => (
    <>
      <Lighting2D />
      <AmbientLight intensity={0} />
      <DirectionalLight direction={[-x, -y, -1]} intensity={0.5} />
    </>
  )
  for (const [lights, normalMap, expected] of [
    [from(1, 0), '/right.png', [0.707, 0, 0.707, 0]],
    [from(0, 1), '/up.png', [0.707, 0.707, 0.707, 0.707]],
    [from(0, -1), '/up.png', [0, 0, 0, 0]],
    [from(1, 0), '/small.png', [0.5, 0.5, 0.5, 0.5]],
  ] as const) {
    const picture = await draw(lights, { normalMap })
    for (const [i, [x, y]] of QUARTERS.entries())
      expect(distance(picture.at(x, y), shaded(expected[i])), `${normalMap} at ${x}, ${y}`).toBeLessThan(3)
  }
  expect(errors.splice(0).map(({ message }) => message)).toEqual(Array(3).fill(expect.stringContaining('32 by 32')))
  await draw(from(1, 0), { normalMap: '/up.png', name: 'b.png' })
  expect(errors.map(({ message }) => message)).toEqual([expect.stringMatching(/"b.png".*a\.png/)])
})
