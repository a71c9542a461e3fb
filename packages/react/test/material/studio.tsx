import type { ReactNode } from 'react'
import type { InstancedMesh } from 'three'
import { expect } from 'vitest'
import { pair, puppet } from '../../../core/test/gltf/build-gltf.js'
import { buildMd2 } from '../../../core/test/md2/build-md2.js'
import { pngOf, readFrom, texturedSquare } from '../support/files.js'
import { FlatLight, FrontCamera, mountGame } from '../support/mount.js'
import { distance, type Picture } from '../support/picture.js'

export const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
]

/** A square of side 1 that faces +Z, at x = -1 in the clip `left` and at x = 1 in `right`. */
export const CHARACTER = { src: '/square.md2', skin: '/square.png', scale: 1 / 20, origin: [0, 0, 0] as const }

const squareAt = (x: number) => [x - 10, -10, 0, x + 10, -10, 0, x + 10, 10, 0, x - 10, 10, 0]

/** A view of 4 units at 16 pixels each. `/square.png` has red and green above blue and white. */
export async function mountStudio(light: ReactNode = <FlatLight />, files: Record<string, Uint8Array> = {}) {
  const { read } = readFrom({
    ...(await texturedSquare()),
    ...files,
    '/pair.glb': pair().glb(),
    '/puppet.glb': puppet().glb(),
    '/grey.png': await pngOf([['#808080']]),
    '/half.png': await pngOf([['#fff', 'transparent']]),
    '/up.png': await pngOf([['#80dada']]),
    '/right.png': await pngOf([['#da80da']]),
    '/square.md2': buildMd2({
      frames: Object.entries({ middle: 0, left: -20, right: 20 }).map(([name, x]) => ({
        name,
        positions: squareAt(x),
      })),
      triangles: [0, 1, 2, 0, 2, 3],
      uvs: [0, 1, 1, 1, 1, 0, 0, 0],
    }),
  })
  const game = await mountGame(
    <>
      <FrontCamera />
      {light}
    </>,
    { read },
  )
  return {
    ...game,
    loaded: async () => {
      await game.world.ready()
      await game.loaded()
      return game.loaded()
    },
    meshes: () => game.state().scene.getObjectsByProperty('isInstancedMesh', true) as InstancedMesh[],
  }
}

/** The colour at a point of the XY plane. */
export const colorAt = (picture: Picture, x: number, y = 0) => picture.at(32 + x * 16, 32 - y * 16)

/** In reading order, `reach` from the middle on each axis. */
export const quarters = (picture: Picture, reach = 0.5) =>
  [reach, -reach].flatMap((y) => [-reach, reach].map((x) => colorAt(picture, x, y)))

export function expectNear(actual: number[], expected: number[], tolerance = 3): void {
  expect(distance(actual, expected), `${actual.join()} against ${expected.join()}`).toBeLessThanOrEqual(tolerance)
}
