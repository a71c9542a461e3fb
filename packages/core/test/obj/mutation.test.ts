import fc from 'fast-check'
import { parseMtl, parseObj } from 'playset/formats'
import { expect, it } from 'vitest'
import { bytes, CUBE, errorOf } from './fixtures.js'

const OBJ = `mtllib a.mtl\n${CUBE}usemtl a\ns 1\nv 2 0 0 1 0 0\nf -1 1 2 \\\n 3 4 7\ns off\nf 1// 2// 9//\n`
const MTL = 'newmtl a\nKd 1 0.5 0\nd -halo 0.5\nmap_Kd -s 2 2 -o 1 -clamp on a b.png\nnewmtl b\nTr 0.1\n'
const SPLINTERS = [...'0159-./\\# \n\r\0é'.split(''), '', 'e38', 'e-320', '99999999999', 'nan', '\nf ', '\nv ']

function mutants(text: string) {
  const edit = fc.tuple(fc.noBias(fc.nat(text.length)), fc.nat(3), fc.constantFrom(...SPLINTERS))
  return fc
    .array(edit, { minLength: 1, maxLength: 4 })
    .map((edits) => edits.reduce((s, [at, cut, insert]) => s.slice(0, at) + insert + s.slice(at + cut), text))
}

function expectSoundObj(text: string) {
  const error = errorOf(() => {
    for (const { positions, normals, uvs, colors = positions, indices } of parseObj(bytes(text)).meshes) {
      const count = positions.length / 3
      expect([normals.length / 3, uvs.length / 2, colors.length / 3]).toEqual([count, count, count])
      expect([...positions, ...normals, ...uvs, ...colors].every(Number.isFinite)).toBe(true)
      expect(indices.length % 3 === 0 && indices.every((index) => index < count)).toBe(true)
    }
  })
  if (error) expect(error.message).toMatch(/, line \d+: /)
}

it('gives sound meshes or a PlaysetError for a damaged OBJ', () => {
  fc.assert(fc.property(mutants(OBJ), expectSoundObj), { seed: 2, numRuns: 2000 })
})

it('does so wherever the file is cut', () => {
  for (let length = 0; length <= OBJ.length; length++) expectSoundObj(OBJ.slice(0, length))
})

it('gives sound materials or a PlaysetError for a damaged MTL', () => {
  const property = fc.property(mutants(MTL), (text) => {
    errorOf(() => {
      for (const { color, opacity, map } of parseMtl(bytes(text))) {
        expect([...color, opacity, ...(map ? [...map.scale, ...map.offset] : [])].every(Number.isFinite)).toBe(true)
      }
    })
  })
  fc.assert(property, { seed: 3, numRuns: 2000 })
})
