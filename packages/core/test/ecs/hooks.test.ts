import fc from 'fast-check'
import { createWorld, defineComponent, type Component, type EntityContext, type PlaysetError } from 'playset/core'
import { expect, test } from 'vitest'

test('onAdd and onRemove alternate for each component of each entity, whatever hooks do in turn', () => {
  const action = fc.record({
    kind: fc.constantFrom('add', 'add', 'remove', 'destroy', 'spawn', 'child', 'reparent'),
    who: fc.option(fc.nat(9), { freq: 2 }),
    which: fc.nat(2),
  })
  const property = fc.property(fc.array(action, { maxLength: 60, size: 'max' }), (script) => {
    const world = createWorld({ capacity: 128 })
    const announced = new Set<string>()
    const pending = [...script]
    const act = (own?: number) => {
      const { kind, who, which } = pending.shift() ?? { kind: 'none', who: null, which: 0 }
      const { entities } = world.query()
      const entity = who === null && own ? own : entities[(who ?? 0) % entities.length]
      if (kind === 'none') return
      if (kind === 'spawn' || !entity) world.spawn(...components.slice(which))
      else if (kind === 'child') world.spawnChild(entity, components[which])
      else if (kind === 'add') world.add(entity, components[which])
      else if (kind === 'remove') world.remove(entity, components[which])
      else if (kind === 'destroy') world.destroy(entity)
      else world.reparent(entity)
    }
    const components: Component[] = ['A', 'B', 'C'].map((name, i) => {
      const hook =
        (adding: boolean) =>
        ({ entity }: EntityContext) => {
          expect(world.has(entity, components[i])).toBe(true)
          expect(announced.delete(name + entity)).toBe(!adding)
          if (adding) announced.add(name + entity)
          act(entity)
        }
      return defineComponent(name, {}, { onAdd: hook(true), onRemove: hook(false) })
    })
    while (pending.length > 0) act()
    expect(announced).toEqual(new Set(components.flatMap((C) => world.query(C).entities.map((e) => C.name + e))))
    world.dispose()
    expect(announced.size).toBe(0)
  })
  fc.assert(property, { seed: 3, numRuns: 500 })
})

test('onAdd sees all of its spawn, and onRemove a whole subtree, children first and by name', () => {
  const seen: unknown[] = []
  const Health = defineComponent('Health', { hp: 1 })
  const [B, A] = ['B', 'A'].map((name) => {
    const note = ({ world, entity }: EntityContext) => seen.push(`${name}${world.get(entity, Health).hp}`)
    return defineComponent(name, {}, { onAdd: note, onRemove: note })
  })
  const world = createWorld({ capacity: 8 })
  const parent = world.spawn(B, A, [Health, { hp: 2 }])
  world.spawnChild(parent, B, [Health, { hp: 3 }])
  world.destroy(parent)
  expect(seen).toEqual(['B2', 'A2', 'B3', 'B3', 'A2', 'B2'])
})

test('onChange runs only for another value, may correct its field, and gives way to the rest of the write', () => {
  const Player: Component<{ clip: string; time: number }> = defineComponent(
    'Player',
    { clip: 'stand', time: 0 },
    {
      onChange: {
        clip({ world, entity }) {
          const player = world.get(entity, Player)
          player.time = 0
          player.clip = player.clip.toLowerCase()
        },
      },
    },
  )
  const world = createWorld({ capacity: 8 })
  const entity = world.spawn([Player, { clip: 'walk', time: 1 }])
  const player = world.get(entity, Player)
  player.clip = 'walk'
  expect(player.time).toBe(1)
  player.clip = 'RUN'
  expect(player).toEqual({ clip: 'run', time: 0 })
  world.set(entity, Player, { time: 2, clip: 'JUMP' })
  expect(player).toEqual({ clip: 'jump', time: 2 })
})

test('a write does not reach the entity that its onChange hook put in the same row', () => {
  const Life: Component<{ hp: number; n: number }> = defineComponent(
    'Life',
    { hp: 1, n: 0 },
    {
      onChange: {
        hp({ world, entity }) {
          world.destroy(entity)
          world.spawn(Life)
        },
      },
    },
  )
  const world = createWorld({ capacity: 8 })
  world.set(world.spawn(Life), Life, { hp: 0, n: 5 })
  expect(world.query(Life).entities.map((entity) => world.get(entity, Life))).toEqual([{ hp: 1, n: 0 }])
})

function fail(): never {
  throw new Error('boom')
}

test('a hook that throws between ticks is reported under its own name, once the call is whole', () => {
  const A = defineComponent('A', {}, { onRemove: fail })
  let finished = false
  const B = defineComponent('B', {}, { onRemove: ({ world }) => void (finished = world.spawn() > 0) })
  const world = createWorld({ capacity: 8 })
  const entity = world.spawn(A, B)
  expect(() => world.destroy(entity)).toThrow('"A.onRemove" threw on entity 1: boom')
  expect([world.isAlive(entity), finished, world.paused]).toEqual([false, true, true])
})

test('an onChange hook that throws under a view is reported at once', () => {
  const errors: PlaysetError[] = []
  const A = defineComponent('A', { n: 0 }, { onChange: { n: fail } })
  const world = createWorld({ capacity: 8, onError: (error) => errors.push(error) })
  world.get(world.spawn(A), A).n = 1
  expect(errors).toMatchObject([{ system: 'A.onChange.n', entity: 1 }])
})
