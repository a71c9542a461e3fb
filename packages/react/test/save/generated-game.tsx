// Small random games, written as a newcomer would: with no `id`, no `name` and no `uses`.

import fc from 'fast-check'
import {
  Area,
  CharacterBody,
  Collider,
  CollisionEnter,
  defineComponent,
  defineEvent,
  defineResource,
  Entity,
  Freeze,
  Lifetime,
  object,
  RigidBody,
  Scene,
  Transform,
  useEvent,
  useResource,
  useSystem,
  type Tick,
} from 'playset'
import { createElement, Fragment, memo, type ReactNode } from 'react'

export interface Thing {
  readonly kind: 'thing'
  /** Where it stands, which no other shares. */
  x: number
  hp: number | undefined
  group: string | undefined
  body: 'none' | 'wall' | 'walker' | 'area' | 'crate'
  readonly children: Part[]
}

export type Part =
  | Thing
  | { readonly kind: 'when' | 'list' | 'scene'; readonly flag: number; readonly children: Part[] }
  | { readonly kind: 'system' | 'listener'; readonly factor: number; readonly children: never[] }

export const Health = defineComponent('generated/Health', { hp: 10 })
const Flow = defineResource('generated/Flow', { flags: 0b1111, items: object(['a', 'b', 'c']) })
const Score = defineResource('generated/Score', { points: 1 })
const Bonus = defineEvent('generated/Bonus', { points: 1 })
const Spark = defineComponent(
  'generated/Spark',
  { age: 0 },
  { requires: [[Lifetime, { seconds: 0.3 }]], systems: [age] },
)

function age({ world }: Tick) {
  world.query(Spark).each((_, spark) => void (spark.age += 1))
}

/** Not commutative, so the order of systems and listeners shows in the hash. */
function mix({ world }: Pick<Tick, 'world'>, factor: number) {
  const score = world.resource(Score)
  score.points = (score.points * 31 + factor) % 1_000_003
}

const anyPart = fc.letrec<{ part: Part; parts: Part[] }>((tie) => ({
  parts: fc.array(tie('part'), { maxLength: 3 }),
  part: fc.oneof(
    { maxDepth: 3, withCrossShrink: true },
    { arbitrary: anyThing(fc.constant(null).map((): Part[] => [])), weight: 2 },
    anyThing(tie('parts')),
    {
      arbitrary: fc.record({ kind: fc.constantFrom('when', 'list', 'scene'), flag: fc.nat(3), children: tie('parts') }),
      weight: 4,
    },
    fc.record({ kind: fc.constantFrom('system', 'listener'), factor: fc.nat(99), children: fc.constant([]) }),
  ),
})).part

function anyThing(children: fc.Arbitrary<Part[]>): fc.Arbitrary<Thing> {
  return fc.record({
    kind: fc.constant('thing'),
    x: fc.constant(0),
    hp: fc.constantFrom(undefined, 5, 5, 7),
    group: fc.constant(undefined),
    body: fc.constantFrom('none', 'none', 'wall', 'walker', 'area', 'crate'),
    children,
  })
}

export const partsOf = (parts: readonly Part[]): Part[] => parts.flatMap((part) => [part, ...partsOf(part.children)])

export const anyGame = fc.array(anyPart, { minLength: 2, maxLength: 6 }).map((generated) => {
  const parts = JSON.parse(JSON.stringify(generated)) as Part[]
  partsOf(parts).forEach((part, i) => part.kind === 'thing' && (part.x = i + 1))
  // A collider inside a rigid body is part of it, and a 2D one cannot be.
  for (const crate of partsOf(parts).filter((part) => part.kind === 'thing' && part.body === 'crate')) {
    for (const part of partsOf(crate.children)) if (part.kind === 'thing') part.body = 'none'
  }
  return parts
})

/** What a test can see of a running game. An entity's key is the same in every version of that game. */
export class Probe {
  readonly refs = new Map<string, { current: Entity | null }>()
  readonly things = new Map<string, Thing>()
  /** The entities whose `hp` play has written. */
  readonly wounded = new Set<Entity>()

  constructor(readonly serials: ReadonlyMap<Part, number>) {}

  refOf(thing: Thing, items: string) {
    const key = `${this.serials.get(thing)}${items}`
    this.things.set(key, thing)
    if (!this.refs.has(key)) this.refs.set(key, { current: null })
    return this.refs.get(key)!
  }
}

interface Props {
  readonly part: Part
  readonly probe: Probe
  /** The keys of the enclosing list items. */
  readonly items: string
}

const BODIES = {
  none: null,
  wall: <Collider />,
  walker: createElement(Fragment, null, <Collider />, <CharacterBody topDown velocity={[9, 0, 0]} />),
  area: createElement(Fragment, null, <Collider />, <Area />),
  crate: createElement(Fragment, null, <Collider shape="box" />, <RigidBody />),
}

const inOrder = (parts: readonly Part[], probe: Probe, items: string): ReactNode =>
  createElement(Fragment, null, ...parts.map((part) => createElement(COMPONENTS[part.kind], { part, probe, items })))

function ThingOf({ part, probe, items }: Props) {
  const thing = part as Thing
  function wound({ world, entity }: Tick & { entity: Entity }) {
    const health = world.tryGet(entity, Health)
    if (!health || world.random() > 0.05) return
    // From its closure, so that two entities which swap their states give another hash.
    health.hp = (health.hp * 7 + probe.serials.get(thing)! + items.length + (items.codePointAt(0) ?? 0)) % 12
    probe.wounded.add(entity)
  }
  return (
    <Entity ref={probe.refOf(thing, items)} onUpdate={wound} groups={thing.group ? [thing.group] : undefined}>
      <Transform position={[thing.x * 1.5, 0, 0]} />
      {thing.hp !== undefined && <Health hp={thing.hp} />}
      {BODIES[thing.body]}
      {inOrder(thing.children, probe, items)}
    </Entity>
  )
}

const useFlag = (part: Part) => (useResource(Flow).flags >> (part as { flag: number }).flag) & 1

const Item = memo(({ part, probe, items }: Props) => inOrder(part.children, probe, items))

const COMPONENTS: Record<Part['kind'], (props: Props) => ReactNode> = {
  thing: ThingOf,
  when: function When({ part, probe, items }) {
    return useFlag(part) === 1 && inOrder(part.children, probe, items)
  },
  list: function List({ part, probe, items }) {
    return useResource(Flow).items.map((item) => <Item key={item} part={part} probe={probe} items={item + items} />)
  },
  scene: function Level({ part, probe, items }) {
    return <Scene key={useFlag(part)}>{inOrder(part.children, probe, items)}</Scene>
  },
  system: function System({ part, items }) {
    useSystem((tick) => mix(tick, (part as { factor: number }).factor + (items.codePointAt(0) ?? 0)))
    return null
  },
  listener: function Listener({ part, items }) {
    useEvent(Bonus, (event) =>
      mix(event, (part as { factor: number }).factor + event.points + (items.codePointAt(0) ?? 0)),
    )
    return null
  },
}

function direct({ world }: Tick) {
  const flow = world.resource(Flow)
  const pick = <Item,>(items: readonly Item[]) => items[Math.floor(world.random() * items.length)]
  const item = pick(['a', 'b', 'c', 'd'])
  const others = flow.items.filter((other) => other !== item)
  const actions = [
    () => (flow.flags ^= 1 << pick([0, 1, 2, 3])),
    () => (flow.items = others),
    () => (flow.items = [item, ...others]),
    () => world.spawn(Spark),
    () => world.emit(Bonus, { points: world.tick }, { delay: pick([0, 0.05, 0.4]) }),
    () => world.destroyLater(pick(world.query(Health).entities) ?? 0),
    () => Object.assign(world.resource(Freeze), { active: true, seconds: 0.03 }),
  ]
  if (world.random() < 0.5) pick(actions)()
  for (const { entity } of world.events(CollisionEnter)) mix({ world }, entity)
}

export function GeneratedGame({ parts, probe }: { parts: readonly Part[]; probe: Probe }) {
  useSystem(direct)
  return (
    <>
      {inOrder(parts, probe, '')}
      <Entity onUpdate={({ world, entity }) => (world.get(entity, Transform).position.z = 0)}>
        <Transform position={[0, -1.2, 0]} />
        <Collider shape="box" size={[500, 1, 9]} />
      </Entity>
    </>
  )
}
