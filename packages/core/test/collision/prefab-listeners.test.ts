import { expect, test } from 'vitest'
import { Area, Collider, createWorld, defineComponent, defineResource, Presentation, Transform } from 'playset/core'
import type { CollisionEnterEvent } from 'playset/core'

const Hits = defineResource('Hits', { log: '' })
const note =
  (text: string) =>
  ({ world }: Pick<CollisionEnterEvent, 'world'>) =>
    void (world.resource(Hits).log += text)
const enter = note('+')

const Shot = defineComponent(
  'Shot',
  {},
  { requires: [Area, [Collider, { radius: 0.1, onEnter: enter, onExit: note('-') }]] },
)
const Arrow = defineComponent('Arrow', {}, { requires: [Shot, [Collider, { onEnter: note('a') }]] })
const Dart = defineComponent('Dart', {}, { requires: [Shot, [Collider, { onEnter: enter }]] })

function withWall() {
  const world = createWorld()
  world.spawn(Collider)
  return world
}

test("a prefab's listeners hear its own entities, in another world after a restore too", () => {
  const world = withWall()
  world.spawn(Area, [Collider, { mask: [] }], [Transform, { position: [9, 0, 0] }])
  const shot = world.spawn(Shot, [Transform, { position: [5, 0, 0] }])
  world.step()
  const restored = createWorld()
  restored.restore(world.snapshot())
  for (const each of [world, restored]) {
    for (const x of [0, 5]) {
      each.set(shot, Transform, { position: [x, 0, 0] })
      each.step()
    }
    expect([each.resource(Hits).log, each.get(shot, Collider).radius]).toEqual(['+-', 0.1])
  }
})

test('nested prefabs are all told, by name, and one function once', () => {
  const world = withWall()
  world.spawn(Dart, Arrow)
  world.step()
  expect(world.resource(Hits).log).toBe('a+')
})

test('they end with the component, and hear presentation-only entities', () => {
  const world = withWall()
  world.remove(world.spawn(Shot, [Collider, { layer: 'shots' }]), Shot)
  world.spawn(Presentation, Shot, [Collider, { mask: ['default'] }])
  world.step()
  expect(world.resource(Hits).log).toBe('+')
})

test('a listener that is no function, or is given at spawn, gets a named error', () => {
  const world = createWorld()
  const Bad = defineComponent('Bad', {}, { requires: [[Collider, { onEnter: 'strike' as never }]] })
  expect(() => world.spawn(Bad)).toThrow('The onEnter that Bad gives to playset/Collider is of type string')
  expect(() => world.spawn([Collider, { onEnter: enter } as never])).toThrow('in the "requires" of a prefab')
})
