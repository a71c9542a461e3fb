import { applyImpulse, Area, CharacterBody, Collider, createWorld, overlap, raycast, Transform } from 'playset/core'
import { afterEach, expect, test, vi } from 'vitest'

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
