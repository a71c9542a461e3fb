import fc from 'fast-check'
import { parseObj } from 'playset/formats'
import { describe, expect, it } from 'vitest'
import { areaVectors, atCorners, bytes, CORNERS, CUBE, errorOf, parse, totalArea } from './fixtures.js'

const mesh = (text: string) => parse(text).meshes[0]

describe('the cube model', () => {
  it('is a centred unit cube whose faces and normals point out', () => {
    const cube = mesh(CUBE)
    expect(new Set(cube.positions)).toEqual(new Set([-0.5, 0.5]))
    expect([cube.positions.length / 3, cube.indices.length / 3, totalArea(areaVectors(cube))]).toEqual([24, 12, 6])
    const normals = atCorners(cube, 'normals')
    expect(normals).toEqual(areaVectors(cube).flatMap((area) => Array(3).fill(area.map((n) => n * 2))))
    atCorners(cube, 'positions').forEach((point, corner) => {
      expect(point.reduce((sum, n, axis) => sum + n * normals[corner][axis], 0)).toBe(0.5)
    })
  })

  it.each([
    ['CRLF', bytes(CUBE.replaceAll('\n', '\r\n'))],
    ['CR', bytes(CUBE.replaceAll('\n', '\r'))],
    ['a BOM', bytes(`\ufeff${CUBE}`)],
    ['UTF-16', Buffer.from(`\ufeff${CUBE}`, 'utf16le')],
    ['tabs and indents', bytes(CUBE.replaceAll(' ', '\t ').replaceAll('\n', ' \n  '))],
    ['no last newline', bytes(CUBE.trimEnd())],
    ['padding', bytes(`${CUBE}\x1a\0\0`)],
    ['comments', bytes(CUBE.replaceAll('\n', ' #note C:\\art\\\n'))],
    ['continuations', bytes(CUBE.replace(/(?<=\d) /g, '\\ \r\n'))],
    ['decimal commas', bytes(CUBE.replaceAll('0.5', '0,5'))],
    ['exponents', bytes(CUBE.replaceAll('0.5', '5E-001'))],
    ['capital keywords', bytes(CUBE.replace(/^\w+/gm, (keyword) => keyword.toUpperCase()))],
    ['an ArrayBuffer', bytes(CUBE).buffer],
  ])('reads the same with %s', (_, file) => {
    expect(parseObj(file)).toEqual(parse(CUBE))
  })
})

describe('statements', () => {
  it.each(['1 2 3', '1// 2// 3//', '1/ 2/ 3/', '-3 -2 -1', '+1 02 3#note'])('reads the corners %s', (corners) => {
    expect([...mesh(`${CORNERS}f ${corners}\nv 9 9 9\n`).positions]).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 0])
  })

  it('indexes uvs and normals apart from positions, and ahead of their statements', () => {
    const { uvs, normals } = mesh(`f 1/2/1 2/1 3//1\n${CORNERS}vt 0.5\nvt 0.25 0.75 1\nvn 0 3 0\n`)
    expect([...uvs]).toEqual([0.25, 0.75, 0.5, 0, 0, 0])
    expect([...normals]).toEqual([0, 1, 0, 0, 0, 1, 0, 1, 0])
  })

  it('reads numbers as Number does', () => {
    const double = fc.double({ min: -1e9, max: 1e9, noNaN: true })
    const property = fc.property(double, fc.nat(18), (value, digits) => {
      const words = [value.toFixed(digits), value.toExponential(digits), String(value)]
      const { positions } = mesh(`v ${words.join(' ')}\nf 1 1 1\n`)
      expect(positions).toEqual(Float32Array.from(words, Number))
    })
    fc.assert(property, { seed: 1, numRuns: 500 })
  })

  it('tells colours from weights, and leaves the rest white', () => {
    expect([...mesh('v 0 0 0 2\nv 1 0 0 1 0.5 0\nv 0 1 0\nf 1 2 3').colors!]).toEqual([1, 1, 1, 1, 0.5, 0, 1, 1, 1])
    expect([...mesh('v 0 0 0 255 0 51\nf 1 1 1').colors!]).toEqual([1, 0, Math.fround(0.2)])
    expect(mesh('v 0 0 0 2\nf 1 1 1').colors).toBeUndefined()
  })

  it('skips lines, points, edges and unknown statements', () => {
    expect(mesh(`${CORNERS}l 1 2\np 1\nf 1 2\nvp 0.5\ncstype bezier\nf 1 2 3\n`).indices).toHaveLength(3)
  })

  it('makes one mesh of each name and material', () => {
    const steps = ['', 'o big ship', 'usemtl Material #25', 'g wing # left', 'g', 'usemtl', 'g unused\no tail']
    const { meshes } = parse(CORNERS + steps.map((step) => `${step}\nf 1 2 3\n`).join(''))
    expect(meshes.map(({ name, material, indices }) => [name, material, indices.length / 3])).toEqual([
      ['', '', 1],
      ['big ship', '', 2],
      ['big ship', 'Material #25', 2],
      ['wing', 'Material #25', 1],
      ['tail', '', 1],
    ])
  })

  it.each([
    ['a.mtl B.MTL a.mtl', ['a.mtl', 'B.MTL']],
    ['my ship.mtl my\\ car.mtl', ['my ship.mtl', 'my car.mtl']],
    ['"my ship" looks\\b.mtl #note', ['my ship', 'looks\\b.mtl']],
    ['', []],
  ])('reads mtllib %s', (names, expected) => {
    expect(parse(`mtllib ${names}\n${CORNERS}f 1 2 3`).materialLibraries).toEqual(expected)
  })
})

describe('computed normals', () => {
  const fold = (first: string, second: string) =>
    parse(`${CORNERS}v 0 0 1\n${first}\nf 1 2 3\n${second}\nf 1 4 2\n`).meshes.flatMap((m) => atCorners(m, 'normals'))

  it.each([
    ['', ''],
    ['s 1', 's 2'],
    ['s 1', 's off'],
    ['s 0', ''],
  ])('are flat across "%s" and "%s"', (first, second) => {
    expect(fold(first, second)).toEqual([...Array(3).fill([0, 0, 1]), ...Array(3).fill([0, 1, 0])])
  })

  it.each(['', 'usemtl other'])('are shared within a smoothing group, across "%s"', (between) => {
    const shared = [0, Math.fround(Math.SQRT1_2), Math.fround(Math.SQRT1_2)]
    expect(fold('s 1', between)).toEqual([shared, shared, [0, 0, 1], shared, [0, 1, 0], shared])
  })

  it('do not show how faces were cut', () => {
    const cut = CUBE.replace(/\/\d\/\d/g, '').replace(/f (\d) (\d) (\d) (\d)/g, 'f $1 $2 $3\nf $1 $3 $4')
    const { positions, normals } = mesh(`s on\n${cut}`)
    expect(positions).toHaveLength(8 * 3)
    normals.forEach((n, i) => expect(n).toBeCloseTo((positions[i] * 2) / Math.sqrt(3), 5))
  })

  it.each(['0 0 0', 'nan -nan(ind) -1.#IND00'])('replace the normal %s', (normal) => {
    expect(atCorners(mesh(`${CORNERS}vn ${normal}\nf 1//1 2//1 3//1`), 'normals')).toEqual(Array(3).fill([0, 0, 1]))
  })
})

describe('errors', () => {
  it.each([
    [`${CORNERS}f 1 2 4\nf 1 2 3\n`, 'OBJ_INDEX_OUT_OF_RANGE', 4, 'vertex index 4 is out of range: the file has 3'],
    [`${CORNERS}f 0 1 2\n`, 'OBJ_INDEX_OUT_OF_RANGE', 4, 'start at 1'],
    [`${CORNERS}f 1 2 -4\n`, 'OBJ_INDEX_OUT_OF_RANGE', 4, 'index -4'],
    [`${CORNERS}f 1 2 4294967297\n`, 'OBJ_INDEX_OUT_OF_RANGE', 4, 'index 4294967297'],
    [`${CORNERS}f 1/1 2/1 3/1\n`, 'OBJ_INDEX_OUT_OF_RANGE', 4, 'texture coordinate index 1'],
    [`${CORNERS}f 1//1 2//1 3//1\n`, 'OBJ_INDEX_OUT_OF_RANGE', 4, 'normal index 1'],
    [`${CORNERS}f 1 2.5 3\n`, 'OBJ_BAD_FACE', 4, '"2.5"'],
    [`${CORNERS}f 1\n`, 'OBJ_BAD_FACE', 4, 'three corners'],
    ['\r\nv 1 \\\r\ntwo 3\r\n', 'OBJ_BAD_NUMBER', 3, '"two"'],
    ['v 1 1e39 0x10\n', 'OBJ_BAD_NUMBER', 1, '"1e39"'],
    ['v NaN 0 0\n', 'OBJ_BAD_NUMBER', 1, '"NaN"'],
    ['vn 0 up 0\n', 'OBJ_BAD_NUMBER', 1, '"up"'],
    ['v 1 2\nv 1 2 3\n', 'OBJ_BAD_NUMBER', 1, 'missing'],
    [`${CORNERS}v 1 -`, 'OBJ_TRUNCATED', 4, 'truncated'],
    [`${CORNERS}f 1 2 3\nf 1 2`, 'OBJ_TRUNCATED', 5, 'truncated'],
    [`${CORNERS}f 1 2 3 \\\n`, 'OBJ_TRUNCATED', 4, 'truncated'],
    [`${CORNERS}vn 0 0 1\nf 1//1 2//1 3/`, 'OBJ_TRUNCATED', 5, 'truncated'],
    [`${CORNERS}f 1 2 3\nv 1 2 3.1`, 'OBJ_TRUNCATED', 5, 'truncated'],
    [CORNERS, 'OBJ_NO_FACES', 4, 'truncated'],
    ['', 'OBJ_NO_FACES', 1, 'empty'],
    ['{"error":"Not found"}', 'OBJ_NO_FACES', 1, 'not an OBJ'],
    ['<!doctype html>\n<title>Game</title>', 'FILE_IS_HTML', 1, 'HTML'],
    ['\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'FILE_IS_BINARY', 3, 'binary'],
  ])('%j gives %s', (text, code, line, cause) => {
    const error = errorOf(() => parse(text))
    expect(error).toMatchObject({ code, url: 'ship.obj' })
    expect(error!.message).toContain(`ship.obj, line ${line}: `)
    expect(error!.message).toContain(cause)
  })

  it('holds to its limits', () => {
    const groups = Array.from({ length: 100_001 }, (_, i) => `g ${i}\nf 1 2 3\n`).join('')
    expect(errorOf(() => parse(CORNERS + groups))?.code).toBe('OBJ_TOO_LARGE')
    expect(errorOf(() => parse(`${CORNERS}f${' 1'.repeat(10_001)}\n`))?.code).toBe('OBJ_TOO_LARGE')
    expect(errorOf(() => parseObj(new ArrayBuffer(2 ** 28 + 1)))?.code).toBe('FILE_TOO_LARGE')
  })

  it('asks for bytes when given text', () => {
    expect(errorOf(() => parseObj(CUBE as never))?.code).toBe('FILE_NOT_BYTES')
  })
})
