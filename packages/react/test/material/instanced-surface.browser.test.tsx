import { defineMaterial, Material, MeshRenderer, Transform } from 'playset'
import { Group, MeshBasicMaterial } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { expect, test } from 'vitest'
import { GltfBuilder } from '../../../core/test/gltf/build-gltf.js'
import { colorAt, expectNear, mountStudio } from './studio.js'

/** Two panes of one tinted glass, at two scales, before a white wall. */
function glass(isAnimated: boolean): Uint8Array {
  const file = new GltfBuilder()
  const extensions = {
    KHR_materials_transmission: { transmissionFactor: 1 },
    KHR_materials_volume: { thicknessFactor: 0.25, attenuationDistance: 1, attenuationColor: [0.1, 0.5, 1] },
  }
  file.json.extensionsUsed.push(...Object.keys(extensions))
  const mesh = file.square(
    file.add('materials', { pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0 }, extensions }),
  )
  file.add('nodes', { name: 'Thin', mesh, translation: [-0.5, 0, 0], scale: [0.5, 0.5, 0.5] })
  file.add('nodes', { name: 'Thick', mesh, translation: [0.5, 0, 0], scale: [0.5, 0.5, 3] })
  const wall = file.add('nodes', { mesh: file.square(file.paint(1, 1, 1)), translation: [0, 0, -2], scale: [9, 9, 9] })
  if (isAnimated) file.clip('Rest', wall, 'translation', [0, 1], [0, 0, -2, 0, 0, -2])
  file.add('scenes', { nodes: [0, 1, 2] })
  return file.glb()
}

test("the scales of a node and its entity thicken glass as in three's own scene", async () => {
  const { world, loaded, frame, state } = await mountStudio(undefined, {
    '/still.glb': glass(false),
    '/posed.glb': glass(true),
  })
  const own = new Group().add((await new GLTFLoader().parseAsync(glass(false).buffer as ArrayBuffer, '')).scene)
  own.scale.setScalar(2)
  state().scene.add(own)
  const wanted = frame()
  own.removeFromParent()
  expect(colorAt(wanted, -1)[0] - colorAt(wanted, 1)[0]).toBeGreaterThan(100)
  for (const model of [{ src: '/still.glb' }, { src: '/posed.glb' }, { src: '/still.glb', omit: ['Thin'] }]) {
    const entity = world.spawn([MeshRenderer, model], [Transform, { scale: 2 }])
    const plain = await loaded()
    world.add(entity, Material)
    for (const picture of [plain, frame()])
      for (const x of model.omit ? [1] : [-1, 1]) expectNear(colorAt(picture, x), colorAt(wanted, x))
    world.destroy(entity)
  }
})

test('an alpha that equals its cutoff is solid, whether a factor, the vertices or a game gives it', async () => {
  const [byFactor, byVertex] = [new GltfBuilder(), new GltfBuilder()]
  byFactor.square(byFactor.paint(0, 0, 0, { baseColorFactor: [0, 1, 0, 0.3] }))
  byVertex.square(byVertex.paint(0, 1, 0), {
    COLOR_0: byVertex.accessor(
      'VEC4',
      [0, 1, 2, 3].flatMap(() => [1, 1, 1, 0.3]),
    ),
  })
  for (const file of [byFactor, byVertex]) {
    Object.assign(file.json.materials[0], { alphaMode: 'MASK', alphaCutoff: 0.3 })
    file.add('nodes', { mesh: 0 })
  }
  const { world, loaded } = await mountStudio(undefined, {
    '/factor.glb': byFactor.glb(),
    '/vertex.glb': byVertex.glb(),
  })
  const Own = defineMaterial('Own', new MeshBasicMaterial({ alphaTest: 1 }))
  for (const src of ['/factor.glb', '/vertex.glb', '']) {
    const entity = world.spawn(
      [MeshRenderer, { src, shape: 'plane' }],
      [Transform, { rotation: [0.3, 0.6, 0], scale: 20 }],
    )
    if (!src) world.add(entity, Own)
    expect((await loaded()).covered, src).toBe(64 * 64)
    world.destroy(entity)
  }
})
