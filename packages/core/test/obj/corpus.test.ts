import { parseMtl, parseObj } from 'playset/formats'
import { expect, it } from 'vitest'
import { baseName, resolvePath } from '../../src/base/files/paths.js'
import { loadObj } from '../../src/formats/obj/load-obj.js'
import { describeCorpus } from '../corpus.js'
import { areaVectors, atCorners, totalArea } from './fixtures.js'

interface Figures {
  triangles: number
  colouredVertices: number
  bounds: { min: number[]; max: number[] }
  area: number
  nonPlanarFaces: number
  materialsUsed: string[]
  materialsDefined: string[]
  missingMtllibs: string[]
}

describeCorpus('real OBJ files', (corpus) => {
  it.each(corpus.expected<Figures>('obj'))('%s has its shape', (file, expected) => {
    const { meshes } = parseObj(corpus.read(file), { file })
    const triangles = meshes.flatMap(areaVectors)
    expect(triangles).toHaveLength(expected.triangles)
    expect(meshes.some((mesh) => mesh.colors)).toBe(expected.colouredVertices > 0)

    // Non-planar faces make the expected area a lower bound.
    const ratio = totalArea(triangles) / expected.area
    expect(ratio).toBeGreaterThan(1 - 1e-4)
    expect(ratio).toBeLessThan(1 + (expected.nonPlanarFaces ? 1e-3 : 1e-4))

    const points = meshes.flatMap((mesh) => atCorners(mesh, 'positions'))
    for (const end of ['min', 'max'] as const) {
      expected.bounds[end].forEach((bound, axis) => {
        expect(Math[end](...points.map((point) => point[axis]))).toBeCloseTo(Math.fround(bound), 4)
      })
    }
    for (const normal of meshes.flatMap((mesh) => atCorners(mesh, 'normals'))) {
      expect(Math.hypot(...normal)).toBeCloseTo(1, 5)
    }
  })

  it.each(corpus.expected<Figures>('obj'))('%s has its materials', async (file, expected) => {
    const { meshes, problems } = await loadObj(file, async (path) => corpus.read(path))
    expect(new Set(meshes.map((mesh) => mesh.material).filter(Boolean))).toEqual(new Set(expected.materialsUsed))
    expect(problems.map((problem) => baseName(problem.url!))).toEqual(expected.missingMtllibs)
    for (const { material, appearance } of meshes) {
      expect(appearance?.name).toBe(expected.materialsDefined.find((name) => name === material))
    }

    const defined = parseObj(corpus.read(file))
      .materialLibraries.filter((name) => !expected.missingMtllibs.includes(name))
      .flatMap((name) => parseMtl(corpus.read(resolvePath(file, name))))
    expect(defined.map((material) => material.name)).toEqual(expected.materialsDefined)
  })

  it('finds the textures that a Windows exporter named', async () => {
    const { meshes } = await loadObj('obj/assimp/spider.obj', async (path) => corpus.read(path))
    for (const { appearance } of meshes) expect(corpus.read(appearance!.map!.url).length).toBeGreaterThan(0)
  })
})
