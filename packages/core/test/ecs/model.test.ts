import fc from 'fast-check'
import { createWorld, defineComponent, not, Presentation, type Entity, type World } from 'playset/core'
import { expect, test } from 'vitest'
import { codeOf } from '../world/code-of.js'

const all = Array.from({ length: 70 }, (_, i) => defineComponent(`C${i}`, { n: i, text: 'none' }))
// With the Transform at bit 0, these sit on both sides of each 32-bit boundary.
const USED = [0, 30, 31, 63, 69]
const QUERIES = [
  { has: [0], lacks: [] },
  { has: [30, 31], lacks: [] },
  { has: [63], lacks: [0] },
  { has: [], lacks: [69, 30] },
  { has: [], lacks: [] },
]
const LABELS = ['a', 'b']

const plainStep = fc.record({
  kind: fc.constantFrom(
    ...(['spawn', 'spawn', 'spawn', 'child', 'destroy', 'later', 'add', 'add', 'remove', 'set'] as const),
    ...(['reparent', 'name', 'join', 'leave', 'decorate', 'undecorate'] as const),
  ),
  who: fc.nat(50),
  other: fc.nat(50),
  component: fc.constantFrom(...USED),
  label: fc.constantFrom(...LABELS),
})
type PlainStep = typeof plainStep extends fc.Arbitrary<infer T> ? T : never
type Step = PlainStep | { kind: 'tick' } | { kind: 'each'; query: number; inside: Step[] }

const each = (inner: fc.Arbitrary<Step>) =>
  fc.record({
    kind: fc.constant('each' as const),
    query: fc.nat(QUERIES.length - 1),
    inside: fc.array(inner, { maxLength: 8 }),
  })
const mostly = (common: fc.Arbitrary<Step>, ...rare: fc.Arbitrary<Step>[]) =>
  fc.oneof({ weight: 8, arbitrary: common }, ...rare.map((arbitrary) => ({ weight: 1, arbitrary })))
const steps = fc.array(mostly(plainStep, fc.constant({ kind: 'tick' }), each(mostly(plainStep, each(plainStep)))), {
  maxLength: 70,
  size: 'max',
})

interface Thing {
  values: Map<number, number>
  parent?: Entity | undefined
  children: Entity[]
  name?: string
  groups: Set<string>
  doomed?: boolean
}

/** Runs steps on a world and on plain maps, compares them, and gives all that a game could have observed. */
function play(world: World, script: Step[], withPresentation: boolean) {
  const things = new Map<Entity, Thing>()
  const issued: Entity[] = []
  const decorations: Entity[] = []
  const trace: unknown[] = []
  world.use(...all)

  const simulated = (entities: readonly Entity[]) => entities.filter((entity) => entity > 0)
  const query = (i: number) =>
    world.query(...QUERIES[i].has.map((c) => all[c]), ...QUERIES[i].lacks.map((c) => not(all[c])))
  const matches = (entity: Entity, i: number) => {
    const values = things.get(entity)?.values
    return !!values && QUERIES[i].has.every((c) => values.has(c)) && !QUERIES[i].lacks.some((c) => values.has(c))
  }
  const setParent = (entity: Entity, parent: Entity | undefined) => {
    const thing = things.get(entity)!
    const siblings = things.get(thing.parent ?? 0)?.children
    siblings?.splice(siblings.indexOf(entity), 1)
    thing.parent = parent
    things.get(parent ?? 0)?.children.push(entity)
  }
  const forget = (entity: Entity) => {
    for (const child of things.get(entity)!.children.slice()) forget(child)
    setParent(entity, undefined)
    things.delete(entity)
  }
  const isUnder = (entity: Entity | undefined, root: Entity): boolean =>
    entity !== undefined && (entity === root || isUnder(things.get(entity)!.parent, root))

  function visit(i: number, inside: Step[]) {
    const waiting = simulated(query(i).entities)
    const pending = [...inside]
    query(i).each((entity, ...views: unknown[]) => {
      if (entity < 0) return
      while (waiting.length > 0 && !matches(waiting[0], i)) waiting.shift()
      expect(entity).toBe(waiting.shift())
      const lent = () => (views as { n: number }[]).map((view) => view.n)
      const { values } = things.get(entity)!
      expect(lent()).toEqual(QUERIES[i].has.map((c) => values.get(c)))
      trace.push(entity)
      for (const step of pending.splice(0, 3)) apply(step)
      if (matches(entity, i)) expect(lent()).toEqual(QUERIES[i].has.map((c) => values.get(c)))
    })
    expect(waiting.filter((entity) => matches(entity, i))).toEqual([])
  }

  function apply(step: Step) {
    if (step.kind === 'each') return visit(step.query, step.inside)
    if (step.kind === 'tick') {
      world.step()
      for (const [entity, thing] of things) if (thing.doomed) forget(entity)
      return
    }
    const { kind, component, label, other } = step
    const alive = [...things.keys()]
    const entity: Entity | undefined = alive[step.who % alive.length]
    const C = all[component]
    if (kind === 'decorate' || kind === 'undecorate') {
      if (!withPresentation) return
      if (kind === 'undecorate') return world.destroy(decorations.shift() ?? 0)
      decorations.push(entity && other % 2 ? world.spawnChild(entity, Presentation, C) : world.spawn(Presentation, C))
      return
    }
    if (kind === 'spawn' || kind === 'child' || entity === undefined) {
      const parent = kind === 'child' ? entity : undefined
      const made = parent ? world.spawnChild(parent, C) : world.spawn([C, { n: other }])
      expect(made).toBeGreaterThan(issued.at(-1) ?? 0)
      issued.push(made)
      things.set(made, { values: new Map([[component, parent ? component : other]]), children: [], groups: new Set() })
      return setParent(made, parent)
    }
    const thing = things.get(entity)!
    switch (kind) {
      case 'destroy':
        world.destroy(entity)
        return forget(entity)
      case 'later':
        thing.doomed = true
        return world.destroyLater(entity)
      case 'add':
        if (!thing.values.has(component)) thing.values.set(component, component)
        return world.add(entity, C)
      case 'remove':
        thing.values.delete(component)
        return world.remove(entity, C)
      case 'set': {
        const present = thing.values.has(component)
        const write = () => (other % 2 ? world.set(entity, C, { n: other }) : (world.get(entity, C).n = other))
        expect(codeOf(write)).toBe(present ? undefined : 'MISSING_COMPONENT')
        if (present) thing.values.set(component, other)
        return
      }
      case 'reparent': {
        const parent: Entity | undefined = alive[other % (alive.length + 1)]
        const isCycle = isUnder(parent, entity)
        expect(codeOf(() => world.reparent(entity, parent))).toBe(isCycle ? 'INVALID_PARENT' : undefined)
        if (!isCycle && parent !== thing.parent) setParent(entity, parent)
        return
      }
      case 'name':
        thing.name = label
        return world.setName(entity, label)
      case 'join':
        thing.groups.add(label)
        return world.addToGroup(entity, label)
      case 'leave':
        thing.groups.delete(label)
        return world.removeFromGroup(entity, label)
    }
  }

  function compare(queryCount: number) {
    const alive = [...things.keys()]
    const listed = QUERIES.slice(0, queryCount).map((_, i) => query(i))
    expect({
      alive: issued.filter((entity) => world.isAlive(entity)),
      values: alive.map((entity) => USED.map((c) => world.tryGet(entity, all[c])?.n)),
      tree: alive.map((entity) => [world.parent(entity), simulated(world.children(entity))]),
      labels: LABELS.map((label) => [world.find(label), world.group(label)]),
      queries: listed.map(({ entities }) => simulated(entities).toSorted((a, b) => a - b)),
      order: listed.map(({ indices }) => [...indices]),
      counts: listed.map(({ count }) => count),
    }).toEqual({
      alive,
      values: alive.map((entity) => USED.map((c) => things.get(entity)!.values.get(c))),
      tree: [...things.values()].map(({ parent, children }) => [parent, children]),
      labels: LABELS.map((label) => [
        alive.find((entity) => things.get(entity)!.name === label),
        alive.filter((entity) => things.get(entity)!.groups.has(label)),
      ]),
      queries: listed.map((_, i) => alive.filter((entity) => matches(entity, i))),
      order: listed.map(({ indices }) => Array.from(indices).toSorted((a, b) => a - b)),
      counts: listed.map(({ entities }) => entities.length),
    })
    trace.push(listed.map(({ entities }) => simulated(entities)))
  }

  for (const [i, step] of script.entries()) {
    apply(step)
    // Some queries are first made late, and all go several changes without being read.
    if (i % 4 === 3) compare(Math.ceil(i / 8))
  }
  compare(QUERIES.length)
  return trace
}

test('a world behaves like plain maps, whatever its capacity and its presentation-only entities', () => {
  fc.assert(
    fc.property(steps, (script) => {
      const plain = play(createWorld({ capacity: 256 }), script, false)
      expect(play(createWorld({ capacity: 1000 }), script, true)).toEqual(plain)
    }),
    { seed: 1, numRuns: 120 },
  )
})

test('numbers are never reissued, and do not depend on capacity, through long churn', () => {
  const numbersAt = (capacity: number) => {
    const world = createWorld({ capacity, seed: 5 })
    const alive: Entity[] = []
    const issued: Entity[] = []
    for (let i = 0; i < 20_000; i++) {
      if (alive.length >= 1500) world.destroy(alive.splice(Math.floor(world.random() * alive.length), 1)[0])
      alive.push(world.spawn())
      issued.push(alive.at(-1)!)
    }
    expect(issued.filter((entity) => world.isAlive(entity))).toEqual(alive)
    return issued
  }
  const numbers = numbersAt(1500)
  expect(new Set(numbers).size).toBe(20_000)
  expect(numbersAt(100_000)).toEqual(numbers)
})
