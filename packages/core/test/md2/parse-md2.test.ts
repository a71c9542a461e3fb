import fc from 'fast-check'
import { parseMd2 } from 'playset/formats'
import { describe, expect, it } from 'vitest'
import { damagedCopies } from '../damage.js'
import { areaVectors, bytes, errorOf } from '../obj/fixtures.js'
import { buildMd2 } from './build-md2.js'

/** A roof whose ridge, from vertex 0 to 1, is a seam. Vertex 4 is unused. */
const POSITIONS = [0, 10, 0, 0, 10, 10, 10, 0, 0, -10, 0, 0, -100, 100, 7]
const ROOF = {
  frames: [
    { name: 'open1', positions: POSITIONS },
    { name: 'open2', positions: POSITIONS.map((value, i) => (i % 3 === 2 ? value + 5 : value)) },
  ],
  triangles: [0, 1, 2, 1, 0, 3],
  uvs: [0, 0, 0, 1, 0.5, 0, -0.25, 0.75, 0, 0],
  uvIndices: [0, 1, 2, 3, 4, 2],
  skins: ['players/roof/tiles.pcx'],
}
const FIELDS = 'magic version skinWidth skinHeight frameSize skins vertices uvs triangles commands frames'
  .concat(' skinsAt uvsAt trianglesAt framesAt commandsAt end')
  .split(' ')

const viewOf = (file: Uint8Array) => new DataView(file.buffer)
const fieldOf = (file: Uint8Array, name: string) => viewOf(file).getInt32(FIELDS.indexOf(name) * 4, true)
const errorFor = (file: Uint8Array) => errorOf(() => parseMd2(file, { file: 'roof.md2' }))

function roofWith(fields: Record<string, number | undefined>, spareBytes = 0) {
  const roof = buildMd2(ROOF)
  const file = new Uint8Array(roof.length + spareBytes)
  file.set(roof)
  for (const [name, value] of Object.entries(fields)) viewOf(file).setInt32(FIELDS.indexOf(name) * 4, value!, true)
  return file
}

describe('a model', () => {
  const model = parseMd2(buildMd2(ROOF))

  it('has its counts, names and positions', () => {
    expect(model).toMatchObject({ vertexCount: 5, triangleCount: 2, frameCount: 2, skins: ROOF.skins })
    expect(model.frameNames).toEqual(['open1', 'open2'])
    ROOF.frames.forEach(({ positions }, frame) => expect([...model.framePositions(frame)]).toEqual(positions))
  })

  it("turns the file's (x, y, z) into (y, z, x)", () => {
    const file = buildMd2(ROOF)
    const at = fieldOf(file, 'framesAt')
    ;[1, 2, 4, 10, 20, 30].forEach((value, i) => viewOf(file).setFloat32(at + i * 4, value, true))
    file.set([1, 2, 3], at + 40)
    expect([...parseMd2(file).framePositions(0).subarray(0, 3)]).toEqual([24, 42, 11])
  })

  it('has a corner for each pair of vertex and uv, wound counter-clockwise', () => {
    const { vertices, uvs, indices } = model.mesh
    const drawn = Array.from(indices, (corner) => vertices[corner])
    expect([vertices.length, drawn]).toEqual([5, ROOF.triangles])
    expect([...indices].flatMap((corner) => [uvs[corner * 2], uvs[corner * 2 + 1]])).toEqual(
      ROOF.uvIndices.flatMap((uv) => ROOF.uvs.slice(uv * 2, uv * 2 + 2)),
    )
    expect(areaVectors({ positions: POSITIONS, indices: drawn }).map(([, up]) => up)).toEqual([50, 50])
  })

  it('has unit normals that are smooth across a seam, and point up where unused', () => {
    const slope = Math.SQRT1_2
    const expected = [0, 1, 0, 0, 1, 0, slope, slope, 0, -slope, slope, 0, 0, 1, 0]
    expect([...model.frameNormals(1)]).toEqual(expected.map((value) => expect.closeTo(value)))
  })

  it('fills the start of `out` and nothing more', () => {
    for (const method of ['framePositions', 'frameNormals'] as const) {
      const out = new Float32Array(17).fill(9)
      expect(model[method](1, out)).toBe(out)
      expect([...out]).toEqual([...model[method](1), 9, 9])
      expect(errorOf(() => model[method](0, new Float32Array(14)))?.code).toBe('MD2_OUT_TOO_SHORT')
    }
  })

  it.each([-1, 2, 0.5, NaN])('has no frame %s', (frame) => {
    expect(errorOf(() => model.framePositions(frame))?.code).toBe('MD2_UNKNOWN_FRAME')
  })

  it('is read from an ArrayBuffer or part of a Buffer, which the caller may then reuse', () => {
    const buffer = Buffer.from([1, 2, 3, ...buildMd2(ROOF)]).subarray(3)
    const parsed = parseMd2(buffer)
    buffer.fill(0)
    expect([parsed.framePositions(1), parsed.mesh]).toEqual([model.framePositions(1), model.mesh])
    expect(parseMd2(buildMd2(ROOF).buffer).mesh).toEqual(model.mesh)
  })

  it('follows the frame size, and ignores the stated end and the GL commands', () => {
    const frameSize = fieldOf(buildMd2(ROOF), 'frameSize') * 2
    const file = buildMd2({ ...ROOF, frames: [ROOF.frames[0], ROOF.frames[0], ROOF.frames[1], ROOF.frames[0]] })
    file.set(roofWith({ frameSize, end: 5, commands: -1, commandsAt: 1e9 }).subarray(0, 68))
    expect(parseMd2(file).framePositions(1)).toEqual(model.framePositions(1))
  })

  it.each([{ uvs: 0, uvsAt: -1 }, { skinWidth: 0 }])('has zero uvs with %o', (fields) => {
    expect([...parseMd2(roofWith(fields)).mesh.uvs]).toEqual(Array(8).fill(0))
  })

  it('may have more corners than 16 bits can count', () => {
    const triangles = Array.from({ length: 66_000 }, (_, corner) => corner % 3)
    const uvs = Array.from({ length: 22_000 }, (_, i) => [i / 256, 0]).flat()
    const uvIndices = triangles.map((_, corner) => Math.floor(corner / 3))
    expect(parseMd2(buildMd2({ ...ROOF, triangles, uvs, uvIndices })).mesh.indices.at(-1)).toBe(65_999)
  })
})

it.each([
  ['run1,run2,jump01', 'run 0-1,jump 2-2'],
  ['pain101,pain102,pain201,death301', 'pain1 0-1,pain2 2-2,death 3-3'],
  ['stand099,stand100,stand101', 'stand 0-2'],
  ['Frame 1,Frame 2,walk_0,walk_1', 'Frame 0-1,walk 2-3'],
  ['WB00,WB07F,WB03,idle,WB08', 'WB 0-2,idle 3-3,WB 4-4'],
  ['a2b1,a2b2,sixteen_letters!', 'a2b 0-1,sixteen_letters! 2-2'],
  ['run1\0junk,run2\0more', 'run 0-1'],
  [',1,002', 'frames 0-2'],
])('groups the frames %j', (names, expected) => {
  const frames = names.split(',').map((name) => ({ name, positions: POSITIONS }))
  const { clips } = parseMd2(buildMd2({ ...ROOF, frames }))
  expect(clips.map(({ name, first, last }) => `${name} ${first}-${last}`).join()).toBe(expected)
})

describe('a bad file', () => {
  it.each([
    [{ magic: 0x33504449 }, 'MD2_BAD_MAGIC'],
    [{ version: 15 }, 'MD2_BAD_VERSION'],
    [{ frames: 0 }, 'MD2_BAD_HEADER'],
    [{ triangles: -1 }, 'MD2_BAD_HEADER'],
    [{ vertices: -1 }, 'MD2_BAD_HEADER'],
    [{ vertices: 2 ** 30 }, 'MD2_BAD_HEADER'],
    [{ uvsAt: -4 }, 'MD2_BAD_HEADER'],
    [{ frames: 2 ** 31 - 1 }, 'MD2_TRUNCATED'],
    [{ skins: 2 ** 26 }, 'MD2_TRUNCATED'],
    [{ trianglesAt: 2 ** 31 - 1 }, 'MD2_TRUNCATED'],
    [{ vertices: 3 }, 'MD2_INDEX_OUT_OF_RANGE'],
    [{ uvs: 4 }, 'MD2_INDEX_OUT_OF_RANGE'],
  ])('with %o gets %s', (fields, code) => {
    expect(errorFor(roofWith(fields))).toMatchObject({ code, message: expect.stringMatching(/^roof\.md2: /) })
  })

  it.each([
    { skins: 257 },
    { frames: 8193 },
    { triangles: 131_073 },
    { triangles: 5000, frames: 5000 },
    { vertices: 65_537, frameSize: 300_000 },
  ])('with %o is over a limit', (fields) => {
    expect(errorFor(roofWith(fields, 2_000_000))?.code).toBe('MD2_TOO_LARGE')
  })

  it.each([
    [0, NaN],
    [4, Infinity],
    [8, 3e38],
    [20, -Infinity],
  ])('with a frame whose byte %i starts %d gets MD2_BAD_NUMBER', (offset, value) => {
    const file = buildMd2(ROOF)
    viewOf(file).setFloat32(fieldOf(file, 'framesAt') + fieldOf(file, 'frameSize') + offset, value, true)
    expect(errorFor(file)).toMatchObject({ code: 'MD2_BAD_NUMBER', message: expect.stringContaining('frame 1') })
  })

  it('is truncated wherever it is cut', () => {
    const file = buildMd2(ROOF)
    for (let end = 0; end < file.length; end++) expect(errorFor(file.subarray(0, end))?.code).toBe('MD2_TRUNCATED')
  })

  it('may be a page, or not bytes at all', () => {
    expect(errorFor(bytes('<!doctype html>'))?.code).toBe('FILE_IS_HTML')
    expect(errorFor('roof.md2' as never)?.code).toBe('FILE_NOT_BYTES')
  })

  it('gives a sound model or a PlaysetError, however it is damaged', () => {
    const outcomes = new Set()
    const property = fc.property(damagedCopies(buildMd2(ROOF), 68), (file) => {
      const error = errorOf(() => {
        const model = parseMd2(file)
        const { vertices, uvs, indices } = model.mesh
        expect(vertices.every((vertex) => vertex < model.vertexCount)).toBe(true)
        expect(indices.every((corner) => corner < vertices.length)).toBe(true)
        for (let frame = 0; frame < model.frameCount; frame++) {
          expect([...uvs, ...model.framePositions(frame), ...model.frameNormals(frame)].every(Number.isFinite)).toBe(
            true,
          )
        }
      })
      outcomes.add(error?.code)
    })
    fc.assert(property, { seed: 4, numRuns: 4000 })
    expect(outcomes.size).toBeGreaterThanOrEqual(6)
  })
})
