import { parseMd2, type Md2Model } from 'playset/formats'
import { expect, it } from 'vitest'
import { describeCorpus } from '../corpus.js'

type Bounds = { min: number[]; max: number[] } | null

interface Figures extends Pick<Md2Model, 'skins' | 'skinWidth' | 'skinHeight' | 'frameNames' | 'clips'> {
  vertices: number
  triangles: number
  frames: number
  unusedVertices: number
  firstFrameBounds: Bounds
  lastFrameBounds: Bounds
  firstFrameUsedBounds: Bounds
  lastFrameUsedBounds: Bounds
}

/** On the file's axes. */
function boundsOf(positions: Float32Array, vertices: number[]) {
  const axes = [2, 0, 1].map((axis) => vertices.map((vertex) => positions[vertex * 3 + axis]))
  return vertices.length ? { min: axes.map((all) => Math.min(...all)), max: axes.map((all) => Math.max(...all)) } : null
}

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 3))
const nearBounds = (bounds: Bounds) => bounds && { min: near(bounds.min), max: near(bounds.max) }

describeCorpus('MD2', (corpus) => {
  it.each(corpus.expected<Figures>('md2'))('%s', (path, figures) => {
    const model = parseMd2(corpus.read(path), { file: path })
    const { vertices, triangles, frames, skins, skinWidth, skinHeight, frameNames, clips } = figures
    expect(model).toMatchObject({ vertexCount: vertices, triangleCount: triangles, frameCount: frames })
    expect(model).toMatchObject({ skins, skinWidth, skinHeight, frameNames, clips })

    const all = Array.from({ length: vertices }, (_, vertex) => vertex)
    const used = [...new Set(model.mesh.vertices)]
    const [first, last] = [model.framePositions(0), model.framePositions(frames - 1)]
    expect(all.length - used.length).toBe(figures.unusedVertices)
    expect(boundsOf(first, all)).toEqual(nearBounds(figures.firstFrameBounds))
    expect(boundsOf(last, all)).toEqual(nearBounds(figures.lastFrameBounds))
    expect(boundsOf(first, used)).toEqual(nearBounds(figures.firstFrameUsedBounds))
    expect(boundsOf(last, used)).toEqual(nearBounds(figures.lastFrameUsedBounds))
  })

  it.each(['md2/faerie/faerie.md2', 'md2/sydney/sydney.md2'])('%s has normals that point outwards', (path) => {
    const model = parseMd2(corpus.read(path))
    const [positions, normals] = [model.framePositions(0), model.frameNormals(0)]
    // Over a closed surface, this sums to more than zero only if the normals point out.
    expect(positions.reduce((sum, value, at) => sum + value * normals[at], 0)).toBeGreaterThan(0)
  })
})
