import {
  applyImpulse,
  Area,
  CharacterBody,
  Collider,
  createWorld,
  Joint,
  MeshRenderer,
  overlap,
  Ragdoll,
  raycast,
  RigidBody,
  Sprite,
  StaticBody,
  Transform,
  type Component,
} from 'playset/core'
import { afterEach, expect, test, vi } from 'vitest'
import { describeCorpus } from '../corpus.js'

afterEach(() => vi.restoreAllMocks())

function warningsOf(run: () => void) {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  run()
  return warn.mock.calls.map(([message]) => message)
}

test.each([
  ['a radius on a rect', [[Collider, { radius: 2 }]], /takes no points or radius/],
  ['two bodies', [Collider, Area, CharacterBody], /several bodies \(character, area\)/],
  ['a depth on the ground plane', [[Collider, { size: [4, 1, 8] }]], /ignores the z/],
  ['a slope in degrees', [Collider, [CharacterBody, { maxSlope: 45 }]], /degrees/],
  ['a bare collider on a sprite', [Collider, [Sprite, { src: '/hero.png' }]], /one pixel of its Sprite/],
] as const)('%s is warned of once', (_, entries, message) => {
  const world = createWorld({ collisionPlane: 'xz' })
  const warnings = warningsOf(() => {
    world.spawn(...entries)
    world.spawn(...entries)
    world.step(2)
  })
  expect(warnings).toEqual([expect.stringMatching(message)])
})

test('what is right gets no warning', () => {
  const world = createWorld({ collisionPlane: 'xz' })
  world.spawn([Collider, { size: [4, 8] }])
  world.spawn([Collider, { size: 3 }], Area)
  world.spawn([Collider, { shape: 'circle', radius: 2 }], CharacterBody)
  expect(warningsOf(() => world.step())).toEqual([])
})

test('a query refuses an option that it would ignore, and warns of a shape of the wrong kind', () => {
  const world = createWorld()
  world.spawn(Collider)
  const misplaced = { shape: 'circle', origin: [9, 9, 0] } as const
  expect(() => overlap(world, misplaced)).toThrow(/no option "origin".*position/)
  expect(warningsOf(() => overlap(world, { shape: 'sphere' }))).toEqual([expect.stringMatching(/no 3D collider/)])
})

test('a query excludes each of a list', () => {
  const world = createWorld()
  const [first, second, third] = [1, 3, 5].map((x) => world.spawn(Collider, [Transform, { position: [x, 0, 0] }]))
  expect(raycast(world, { origin: 0, direction: [1, 0, 0], exclude: [first, second] })?.entity).toBe(third)
})

test('an impulse on a character points to its velocity', () => {
  const world = createWorld()
  expect(() => applyImpulse(world, world.spawn(CharacterBody), [0, 1, 0])).toThrow(/Add to its velocity/)
})

test.each([
  ['wals', 'walls'],
  ['Walls', 'walls'],
  ['enemy', 'enemies'],
])('the mask "%s" is warned of once there is a layer "%s"', (name, layer) => {
  const world = createWorld()
  world.spawn([Collider, { mask: [name, 'bullets'] }], Area)
  expect(warningsOf(() => world.step())).toEqual([])
  world.spawn([Collider, { layer }])
  expect(warningsOf(() => world.step(3))).toEqual([expect.stringMatching(`"${name}" in its mask.*mean "${layer}"`)])
})

test('a collider that listens and keeps moving is warned of only if it has no body', () => {
  const warningsWith = (...body: Component[]) => {
    const world = createWorld()
    const bullet = world.spawn([Collider, { mask: ['walls'] }], ...body)
    world.addSystem(() => world.get(bullet, Transform).position.x++)
    return warningsOf(() => world.step(30))
  }
  expect([...warningsWith(Area), ...warningsWith(StaticBody)]).toEqual([])
  expect(warningsWith()).toEqual([expect.stringMatching(/moves with no body/)])
})

test('walking along z is warned of only where no plane was chosen', () => {
  const warningsOn = (collisionPlane?: 'xy' | 'xz') => {
    const world = createWorld({ collisionPlane })
    world.spawn(Collider, [CharacterBody, { velocity: [0, 0, 2] }])
    return warningsOf(() => world.step(3))
  }
  expect([...warningsOn('xy'), ...warningsOn('xz')]).toEqual([])
  expect(warningsOn()).toEqual([expect.stringMatching(/collisionPlane: "xz"/)])
})

test.each([
  ['a rigid body with no collider', [RigidBody], /RigidBody of .*thing.* has no Collider/],
  ['a hinge in degrees', [Collider, RigidBody, [Joint, { type: 'hinge', max: 90 }]], /Joint of .*thing.*degrees/],
  ['a ragdoll with no model', [Ragdoll], /Ragdoll of .*thing.* no glTF model/],
] as const)('%s is named', async (_, entries, message) => {
  const world = createWorld({ capacity: 16 })
  world.setName(world.spawn(...entries), 'thing')
  world.spawnChild(world.spawn(RigidBody, [Joint, { type: 'slider', max: 90 }]), Collider)
  await world.ready()
  expect(warningsOf(() => world.step(40))).toEqual([expect.stringMatching(message)])
  world.dispose()
})

describeCorpus('ragdolls of props', (corpus) => {
  test('a chest has too few bones', async () => {
    const world = createWorld({ capacity: 16, read: () => corpus.read('gltf/KayKitDungeon/chest.glb') })
    world.spawn([MeshRenderer, { src: '/chest.glb' }], Ragdoll)
    await world.ready()
    expect(warningsOf(() => world.step())).toEqual([expect.stringMatching(/too few bones/)])
    world.dispose()
  })
})

test.each([
  ['rect', 'box'],
  ['box', 'rect'],
] as const)('one %s among colliders of the other kind is named', async (rare, common) => {
  const world = createWorld({ capacity: 16 })
  const entities = [common, rare, common].map((shape) => world.spawn([Collider, { shape }]))
  world.setName(entities[1], 'odd')
  await world.ready()
  expect(warningsOf(() => world.step(2))).toEqual([expect.stringMatching(`odd.* is a ${rare}, .*no shape is a rect`)])
  world.dispose()
})
