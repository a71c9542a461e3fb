import fc from 'fast-check'
import { Camera, Lod, MeshRenderer, Transform, type Entity } from 'playset'
import { BatchMesh, type View } from 'playset/extend'
import { Box3, type BufferAttribute } from 'three'
import { expect, test, vi } from 'vitest'
import { puppet } from '../../../core/test/gltf/build-gltf.js'
import { createView, newWorld } from '../support/headless-view.js'

const levels = [
  { distance: 40, shape: 'plane' },
  { distance: 10, shape: 'cone' },
] as const

/** The kind of geometry that is drawn at each x. */
function drawn(view: View) {
  view.update(0)
  const kinds = new Map<number, string>()
  for (const mesh of view.root.children.filter((child) => child instanceof BatchMesh && child.visible) as BatchMesh[]) {
    for (let at = 0; at < mesh.count * 16; at += 16) {
      const { array } = mesh.instanceMatrix
      if (array[at + 15] !== 0) kinds.set(array[at + 12], mesh.geometry.type.replace('Geometry', '').toLowerCase())
    }
  }
  return kinds
}

test('each entity shows the level of its distance, however it and the camera move', () => {
  const move = fc.record({
    who: fc.nat(40),
    by: fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer({ min: -90, max: 90 })),
  })
  fc.assert(
    fc.property(fc.array(move, { maxLength: 60, size: 'max' }), (moves) => {
      const { world, view, host } = createView(newWorld({ capacity: 64 }))
      host.camera.position.set(0, 0, 0)
      const trees = Array.from({ length: 20 }, (_, i) =>
        world.spawn(
          MeshRenderer,
          [Lod, { levels, maxDistance: 70 }],
          [Transform, { position: [i * 9 - 90 + i / 64, 0, 0] }],
        ),
      )
      const bandOf = (distance: number) => [10, 40, 70].filter((from) => distance >= from).length
      const bands = new Map<Entity, number>()
      for (const { who, by } of moves) {
        if (who < trees.length) world.get(trees[who], Transform).position.x += by
        else host.camera.position.x += by + 0.001
        const kinds = drawn(view)
        for (const tree of trees) {
          const { x } = world.get(tree, Transform).position
          const distance = Math.abs(x - host.camera.position.x)
          if (distance === 70) continue
          bands.set(tree, Math.max(bandOf(distance), Math.min(bands.get(tree) ?? 0, bandOf(distance / 0.95))))
          expect(kinds.get(x)).toBe(['box', 'cone', 'plane', undefined][bands.get(tree)!])
        }
      }
    }),
    { seed: 2, numRuns: 40 },
  )
})

test('what is too far hides its children but not their cameras, and shows again without its Lod', () => {
  const { world, view } = createView()
  const car = world.spawn([Lod, { maxDistance: 50 }], [Transform, { position: [100, 0, 0] }])
  world.spawnChild(car, MeshRenderer)
  const dashboard = world.spawnChild(car, [Camera, { priority: -1 }])
  world.spawn(Camera)
  expect([...drawn(view).keys()]).toEqual([])
  world.set(dashboard, Camera, { priority: 1 })
  expect([...drawn(view).keys()]).toEqual([100])
  world.set(dashboard, Camera, { priority: -1 })
  expect([...drawn(view).keys()]).toEqual([])
  world.remove(car, Lod)
  expect([...drawn(view).keys()]).toEqual([100])
})

test("an entity that takes a far one's index is shown as itself", () => {
  const { world, view } = createView(newWorld({ capacity: 2 }))
  for (let i = 0; i < 4; i++) {
    const far = world.spawn(MeshRenderer, [Lod, { levels, maxDistance: 70 }], [Transform, { position: [100, 0, 0] }])
    expect(drawn(view).size).toBe(0)
    world.destroy(far)
    const plain = world.spawn(MeshRenderer, [Transform, { position: [100, 0, 0] }])
    expect(drawn(view).get(100)).toBe('box')
    world.destroy(plain)
  }
})

test('the nearer level stays until a file has loaded, and for good if it fails', async () => {
  const errors: string[] = []
  const read = async (url: string) => {
    if (url === '/far.obj') return new TextEncoder().encode('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3')
    throw new Error('Not found')
  }
  const { world, view } = createView(newWorld({ read, onError: ({ url }) => errors.push(url!) }))
  for (const [x, src] of [
    [20, '/far.obj'],
    [30, '/gone.obj'],
  ] as const) {
    world.spawn(MeshRenderer, [Lod, { levels: [{ distance: 10, src }] }], [Transform, { position: [x, 0, 0] }])
  }
  expect([...drawn(view).values()]).toEqual(['box', 'box'])
  await vi.waitFor(() => expect([drawn(view).get(20), errors]).toEqual(['buffer', ['/gone.obj']]))
  expect(drawn(view).get(30)).toBe('box')
})

test('an animated model gives way to a simpler one, and comes back, with no effect on the simulation', async () => {
  const { world, view, host } = createView(newWorld({ read: async () => puppet().glb() }))
  world.spawn([MeshRenderer, { src: '/puppet.glb' }], [Lod, { levels }])
  const kinds = () => [...drawn(view).values()]
  await vi.waitFor(() => expect(kinds()).toEqual(['buffer']))
  const hash = world.hash()
  host.camera.position.z = 20
  expect(kinds()).toEqual(['cone'])
  host.camera.position.z = 4
  expect(kinds()).toEqual(['buffer'])
  expect(world.hash()).toBe(hash)
})

test.each([
  [[{ distance: 5 }], 'levels[0] either a src or a shape'],
  [[levels[0], { distance: -1, shape: 'box' }], 'levels[1] a distance of 0 or more'],
  [[levels[0], levels[0]], 'levels[1] a distance of its own'],
  [[{ distance: 5, shape: 'cube' }], 'levels[0] one of the shapes box | sphere'],
  [[{ distance: 5, url: 'a.glb' }], 'levels[0] no "url"'],
  [{}, 'a list of up to 32 levels'],
])('levels of %j are refused', (bad, fix) => {
  expect(() => newWorld().spawn([Lod, { levels: bad as never }])).toThrow(`Give ${fix}`)
})

test('a negative maxDistance hides nothing, and it and levels with no mesh are each reported once', () => {
  const messages: string[] = []
  const { world, view } = createView(newWorld({ onError: ({ message }) => messages.push(message) }))
  for (const x of [1, 2]) {
    world.spawn(MeshRenderer, [Lod, { maxDistance: -1 }], [Transform, { position: [x, 0, 0] }])
    world.spawn([Lod, { levels }])
  }
  expect(drawn(view).size).toBe(2)
  expect(messages).toEqual([expect.stringContaining('maxDistance'), expect.stringContaining('no MeshRenderer')])
})

test('a shape takes the bounds and the main colour of the model that it stands in for, and goes with it', async () => {
  const obj =
    'v 0 0 0 1 0 0\nv 4 0 0 1 0 0\nv 0 6 1 1 0 0\nv 0 0 0 0 0 1\nv 1 0 0 0 0 1\nv 0 1 0 0 0 1\nf 4 5 6\nf 1 2 3'
  const { world, view } = createView(newWorld({ read: async () => new TextEncoder().encode(obj) }))
  const wall = world.spawn(
    [MeshRenderer, { src: '/wall.obj' }],
    [Lod, { levels }],
    [Transform, { position: [20, 0, 0] }],
  )
  await vi.waitFor(() => expect(drawn(view).get(20)).toBe('cone'))
  const { geometry } = view.root.children.find((child) => child instanceof BatchMesh && child.visible) as BatchMesh
  const { min, max } = new Box3().setFromBufferAttribute(geometry.attributes.position as BufferAttribute)
  expect([...min, ...max]).toEqual([0, 0, 0, 4, 6, 1].map((value) => expect.closeTo(value)))
  expect(geometry.attributes.color.array.slice(0, 3)).toEqual(Float32Array.of(1, 0, 0))
  world.destroy(wall)
  drawn(view)
  expect(view.root.children.filter((child) => child instanceof BatchMesh)).toEqual([])
})
