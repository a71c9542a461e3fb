import { CharacterBody, Collider, distanceTo, MeshRenderer, NavAgent, Transform, type Entity } from 'playset/core'
import { expect, test } from 'vitest'
import { describeCorpus } from '../../corpus.js'
import { stage } from './stage.js'

describeCorpus('a dungeon of KayKit pieces', (corpus) => {
  test('guards chase the knight through a door once it opens, and up the stairs', async () => {
    const { world, errors, arrive } = stage(0, { read: (url) => corpus.read(`gltf/${url}`) })
    const piece = (
      name: string,
      position: number[],
      turn: number = 0,
      renderer: object = {},
      shape: 'mesh' | 'hull' = 'mesh',
    ): Entity =>
      world.spawn(
        [Transform, { position, rotation: [0, turn, 0] }],
        [MeshRenderer, { src: `KayKitDungeon/${name}.glb`, ...renderer }],
        [Collider, { shape }],
      )
    // Two rooms that are 12 wide, with a wall between them at z = 10. Stairs lead from the second to a gallery.
    for (const x of [-4, 0, 4]) {
      for (const z of [-4, 0, 4, 8, 12, 16]) piece('floor_tile_large.gltf', [x, 0, z])
      piece('floor_tile_large.gltf', [x, 4, -4])
      if (x !== 0) piece('wall.gltf', [x, 0, 10])
    }
    piece('wall_doorway', [0, 0, 10], 0, { omit: ['wall_doorway_door'] })
    const door = piece('wall_doorway', [-0.82, 0, 10], 0, { node: 'wall_doorway_door' }, 'hull')
    piece('stairs.gltf', [3.5, 0, -2])
    piece('wall_corner.gltf', [-2, 0, 4])
    piece('barrel_large.gltf', [1, 0, 6], 0, {}, 'hull')
    piece('chest', [-1, 4, -5.2], 0, {}, 'hull')

    const body = [
      [CharacterBody, { stepHeight: 0.6 }],
      [Collider, { shape: 'capsule', radius: 0.5, height: 2.2, offset: [0, 1.1, 0] }],
    ] as const
    const knight = world.spawn(
      [Transform, { position: [-2, 0.1, 7] }],
      [MeshRenderer, { src: 'KayKitKnight/Knight.glb' }],
      [NavAgent, { speed: 6 }],
      ...body,
    )
    const chase = [NavAgent, { target: knight, speed: 5, stopDistance: 3 }] as const
    const guards = [
      world.spawn([Transform, { position: [-4, 0.1, 16] }], chase, ...body),
      world.spawn([Transform, { position: [4, 0.1, 16] }], chase),
    ]
    expect(await arrive(guards, 120)).toBe(Infinity)
    for (const guard of guards) expect(world.worldPosition(guard).z).toBeGreaterThan(10.5)

    world.get(door, Transform).rotation.y = Math.PI / 2
    world.set(knight, NavAgent, { destination: [-4.5, 4, -4] })
    expect(await arrive([knight])).toBeLessThan(400)
    world.step(240)
    expect(guards.some((guard) => world.get(guard, NavAgent).arrived)).toBe(true)
    for (const each of [knight, ...guards]) {
      expect(world.worldPosition(each).y).toBeCloseTo(4.05, 0)
      expect(distanceTo(world, each, [-4.5, 4, -4])).toBeLessThan(4.2)
    }
    expect(errors).toEqual([])
  }, 30_000)
})
