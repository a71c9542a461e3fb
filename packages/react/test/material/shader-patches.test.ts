import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ShaderLib } from 'three'
import { expect, test } from 'vitest'

const source = join(import.meta.dirname, '../../src')

/** The shaders of three's in which each chunk is replaced. A `replace` that finds nothing fails without a word. */
const PATCHED: Record<string, string[]> = {
  alphatest_fragment: ['basic', 'phong', 'physical', 'toon', 'depth', 'distance'],
  color_fragment: ['basic', 'phong', 'physical'],
  colorspace_fragment: ['physical'],
  defaultnormal_vertex: ['phong'],
  emissivemap_fragment: ['phong', 'physical'],
  lights_fragment_end: ['physical'],
  lights_phong_pars_fragment: ['phong'],
  metalnessmap_fragment: ['physical'],
  opaque_fragment: ['basic', 'phong', 'physical', 'toon'],
  project_vertex: ['basic', 'phong', 'physical', 'depth', 'distance'],
  roughnessmap_fragment: ['physical'],
  tonemapping_fragment: ['physical'],
  transmission_fragment: ['physical'],
}

test('every chunk that is replaced stands once in each shader that it is meant for', () => {
  const replaced = readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => [...readFileSync(join(source, file), 'utf8').matchAll(/replace\(\s*'#include <(\w+)>'/g)])
  expect(new Set(replaced.map(([, chunk]) => chunk))).toEqual(new Set(Object.keys(PATCHED)))
  for (const [chunk, shaders] of Object.entries(PATCHED)) {
    for (const name of shaders) {
      const { vertexShader, fragmentShader } = ShaderLib[name]
      expect((vertexShader + fragmentShader).split(`#include <${chunk}>`), `${chunk} in ${name}`).toHaveLength(2)
    }
  }
})
