import { readdirSync, readFileSync } from 'node:fs'
import { parseMd2, parsePcx } from 'playset/formats'
import { MD2Loader } from 'three/addons/loaders/MD2Loader.js'
import { describe, expect, test } from 'vitest'
import { makeFiles } from '../assets/characters/source/files.mjs'

const folder = new URL('../assets/characters/', import.meta.url)
const read = (path: string) => readFileSync(new URL(path, folder))

test('the committed characters are what `npm run art` makes', () => {
  const files = makeFiles()
  const committed = ['goblin', 'heroine'].flatMap((name) =>
    readdirSync(new URL(name, folder)).map((file) => `${name}/${file}`),
  )
  expect(committed.toSorted()).toEqual([...files.keys()].toSorted((a, b) => (a < b ? -1 : 1)))
  for (const [path, bytes] of files) expect(read(path).equals(bytes), path).toBe(true)
})

describe.each([
  { path: 'heroine/tris.md2', skins: ['heroine.pcx'] },
  { path: 'heroine/weapon.md2', skins: ['weapon.pcx'] },
  { path: 'goblin/tris.md2', skins: ['goblin.pcx', 'goblin-red.pcx'] },
])('$path', ({ path, skins }) => {
  test('has every clip', () => {
    const names = parseMd2(read(path)).clips.map(({ name }) => name)
    expect(names).toEqual(['stand', 'run', 'attack', 'pain', 'death', 'cheer'])
  })

  test('stores normals that face outwards', () => {
    const geometry = new MD2Loader().parse(Uint8Array.from(read(path)).buffer)
    const stored = geometry.attributes.normal.array.slice()
    geometry.computeVertexNormals()
    const flat = geometry.attributes.normal.array
    const meanDot = stored.reduce((sum, value, i) => sum + value * flat[i], 0) / (stored.length / 3)
    expect(meanDot).toBeGreaterThan(0.6)
  })

  test('lists skins that lie beside it', () => {
    const model = parseMd2(read(path))
    expect(model.skins).toEqual(skins)
    const size = path.includes('weapon') ? 64 : 256
    for (const skin of skins)
      expect(parsePcx(read(path.replace(/[^/]+$/, skin)))).toMatchObject({ width: size, height: size })
  })
})

test.each([
  { name: 'heroine', height: 56 },
  { name: 'goblin', height: 38 },
])('the $name stands about $height tall on Z = -24, and dies lying down', ({ name, height }) => {
  const model = parseMd2(read(`${name}/tris.md2`))
  const heights = (frame: number) => [...model.framePositions(frame)].filter((_, i) => i % 3 === 1).map((y) => y + 24)
  expect(Math.min(...heights(0))).toBeCloseTo(0)
  expect(Math.abs(Math.max(...heights(0)) - height)).toBeLessThan(2)
  const dead = heights(model.clips.find((clip) => clip.name === 'death')!.last)
  expect(Math.min(...dead)).toBeCloseTo(0)
  expect(Math.max(...dead)).toBeLessThan(height / 2)
})

test("the sword shares the heroine's frames", () => {
  expect(parseMd2(read('heroine/weapon.md2')).clips).toEqual(parseMd2(read('heroine/tris.md2')).clips)
})
