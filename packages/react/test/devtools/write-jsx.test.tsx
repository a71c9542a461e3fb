import fc from 'fast-check'
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { compileFunction, runInThisContext } from 'node:vm'
import * as playset from 'playset'
import {
  Animator,
  CharacterBody,
  Collider,
  createWorld,
  defineComponent,
  Entity,
  entityRef,
  f32,
  FollowCamera,
  Md2Character,
  MeshRenderer,
  object,
  Presentation,
  target,
  TileMap,
  Transform,
  vec3,
  type World,
} from 'playset'
import { renderGame } from 'playset/testing'
import * as react from 'react'
import * as runtime from 'react/jsx-runtime'
import { transformWithOxc } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { storesAt } from '#core/kernel/ecs/registry.js'
import { readRow } from '#core/kernel/ecs/table.js'
import { internalsOf } from '#core/kernel/world/world.js'
import { angleLiteral, numberLiteral } from '../../src/devtools/export/literals.js'
import { writeJsx } from '../../src/devtools/export/write-jsx.js'
import { Level } from './fixtures/exported-scene.js'

const jsxOf = (world: World, root?: Entity) => writeJsx(internalsOf(world), root)

async function mount(scene: react.ReactNode) {
  const game = await renderGame(scene)
  onTestFinished(() => game.unmount())
  return game
}

/** Compiles a written module and gives its component. */
async function compile(source: string, own: readonly { name: string }[] = []): Promise<react.FunctionComponent> {
  const { code } = await transformWithOxc(source, 'scene.tsx', { jsx: { runtime: 'automatic', development: false } })
  const yours = Object.fromEntries(own.map((component) => [component.name, component]))
  for (const [, identifier, literal] of source.matchAll(/^\/\/ (\w+) is the one named (.*)\.$/gm)) {
    yours[identifier] = own.find(({ name }) => name === runInThisContext(literal))!
  }
  const body = code
    .replace(
      /^import \{([^}]*)\} from (".*");$/gm,
      (_, names, from) => `const {${names.replaceAll(' as ', ': ')}} = modules[${from}];`,
    )
    .replace(/^export function/m, 'return function')
  return compileFunction(body, ['modules'])({
    playset,
    react,
    'react/jsx-runtime': runtime,
    './your-components': yours,
  })
}

/** Everything in a world, with entities as their places in the tree. */
function contentsOf(given: World) {
  const world = internalsOf(given)
  const under = (entity: Entity): Entity[] => [entity, ...world.children(entity).flatMap(under)]
  const tops = world.entities.at.filter((entity) => entity > 0 && !world.parent(entity)).toSorted((a, b) => a - b)
  const all = tops.flatMap(under)
  return all.map((entity) => {
    const index = world.entities.indexOf(entity)
    const components = storesAt(world.registry, index).map(({ definition: { name, fields }, table }) => {
      const values = readRow(table, index)
      for (const [key, { kind }] of Object.entries(fields)) {
        if (kind === 'entity' || kind === 'target') values[key] = all.indexOf(world.resolve(values[key] as Entity)!)
      }
      return [name, values]
    })
    const parent = all.indexOf(world.parent(entity)!)
    return { name: world.nameOf(entity), groups: world.groupsOf(entity), parent, of: Object.fromEntries(components) }
  })
}

function roughly(value: unknown): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? expect.closeTo(value, 3) : value
  if (Array.isArray(value)) return value.map(roughly)
  if (typeof value !== 'object' || value === null) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, roughly(item)]))
}

const Health = defineComponent('Health', { points: 10 })
const Crate = defineComponent(
  'Crate',
  {},
  {
    requires: [
      [MeshRenderer, { color: 0x884400 }],
      [Health, { points: 3 }],
      [Transform, { scale: { y: 2 } }],
    ],
  },
)

test('a scene is written as a person would have written it', async () => {
  const { world } = await mount(
    <Entity name="crate pile" groups={['loot']}>
      <Transform position={[0.1 + 0.2, 0, 1e-17]} quaternion={[0, Math.SQRT1_2, 0, Math.SQRT1_2]} scale={2} />
      <Entity>
        <Crate />
      </Entity>
      <Entity name="tough">
        <Crate />
        <Health points={10} />
      </Entity>
      <Entity name="marker">
        <Presentation />
      </Entity>
    </Entity>,
  )
  expect(jsxOf(world, world.find('crate pile'))).toBe(`import { Entity, Transform } from 'playset'
// Your own components: correct this path.
import { Crate, Health } from './your-components'

export function CratePile() {
  return (
    <Entity name="crate pile" groups={['loot']}>
      <Transform position={[0.3, 0, 0]} rotation={[0, Math.PI / 2, 0]} scale={2} />
      <Entity>
        <Crate />
      </Entity>
      <Entity name="tough">
        <Crate />
        <Health points={10} />
      </Entity>
    </Entity>
  )
}
`)
  expect(jsxOf(world, world.find('marker'))).toContain('<Presentation />')
  expect((await compile(jsxOf(createWorld())))({})).toBeNull()
})

test('what running the game wrote, and what a map made, is left out', async () => {
  const game = await mount(
    <>
      <TileMap name="map" src="assets/2d/maps/meadow.tmx" collide={{ Ground: 'solid' }}>
        {() => <Health />}
      </TileMap>
      <Entity name="hero">
        <Md2Character src="assets/characters/heroine/tris.md2" skin="assets/characters/heroine/heroine.pcx" />
        <Animator clip="run" />
        <CharacterBody velocity={[1, 0, 0]} />
        <Collider />
      </Entity>
    </>,
  )
  await game.step(5)
  const { world } = game
  const [map, hero] = [world.find('map')!, world.find('hero')!]
  world.set(hero, CharacterBody, { onFloor: true, floor: map, velocity: [5, 5, 0] })
  world.setName(world.spawnChild(map, Collider), 'added')
  expect(world.children(map).length).toBeGreaterThan(10)
  expect(world.get(hero, Animator).time).toBeGreaterThan(0)
  const source = jsxOf(world)
  expect(source.match(/<Entity.*/g)).toEqual(['<Entity name="map">', '<Entity name="added">', '<Entity name="hero">'])
  expect(source).toContain('<Animator clip="run" />')
  expect(source).toContain('<CharacterBody velocity={[1, 0, 0]} />')
  expect(source).toContain('Give the TileMap its function child')
})

test('references go by name where they can, and what JSX cannot give is noted', async () => {
  const Odd = defineComponent('Odd', { key: 0, bag: object<unknown>(null), owner: entityRef() })
  const world = createWorld()
  const hero = world.spawn()
  world.setName(hero, 'hero')
  const camera = world.spawn([FollowCamera, { target: hero }], [Odd, { key: 1, bag: Uint8Array.of(1), owner: hero }])
  const source = jsxOf(world, camera)
  expect(source).toContain('<FollowCamera target="hero" />')
  expect(source).toContain(`Left out of Odd, as JSX cannot give it here: 'key', 'bag', 'owner'`)
  expect(jsxOf(world)).toContain('<Odd owner={heroRef} />')
})

test('a part of a model is written as the entity that it is', async () => {
  const world = createWorld()
  world.spawnChild(world.spawn(), [playset.Part, { name: 'hand.r' }], [playset.Material, { color: 'gold' }])
  const source = jsxOf(world)
  expect(source).toMatch(/<Entity>\s+<Part name="hand.r">\s+<Material color="gold" \/>\s+<\/Part>/)
  const Scene = await compile(source)
  expect(contentsOf((await mount(<Scene />)).world)).toEqual(contentsOf(world))
})

test('too large a scene is refused', () => {
  const world = createWorld()
  for (let i = 0; i <= 20_000; i++) world.spawn()
  expect(() => jsxOf(world)).toThrow(/over 20,000 entities.*Select a part/)
})

test('numbers are short, and close enough', () => {
  expect([1 / 3, 123456.789, 2 ** 53, 1.5e-12, Math.fround(0.1), -0, NaN].map(numberLiteral).join()).toBe(
    '0.33333,123456.789,9007199254740992,1.5e-12,0.1,0,NaN',
  )
  expect([-Math.PI, 0.75 * Math.PI, 0.5].map(angleLiteral)).toEqual(['-Math.PI', '3 * Math.PI / 4', '0.5'])
})

test('every tag that playset exports is exported by the name that the exporter writes', () => {
  const tags = Object.entries(playset).filter(([, value]) => (value as { kind?: string }).kind === 'component')
  expect(tags.length).toBeGreaterThan(0)
  for (const [name, tag] of tags) expect((tag as { name: string }).name).toBe(`playset/${name}`)
})

const HOSTILE = [
  '"',
  "'",
  '\\',
  '`${x}`',
  '*/',
  '</Entity>',
  '{}',
  '&amp;',
  '\r\n',
  '\u2028',
  '\ud800',
  '\0',
  '  ',
  '\t',
]
const NAMES = ['Entity', 'Transform', 'class', '__proto__', '9 lives', 'é', '😀', 'a.b', 'Level', 'Math']
const text = fc
  .array(fc.oneof(fc.constantFrom(...HOSTILE, ...NAMES), fc.string({ unit: 'binary', maxLength: 2 })), { maxLength: 3 })
  .map((parts) => parts.join(''))
const number = fc.oneof(
  fc.double({ min: -1e6, max: 1e6, noNaN: true }),
  fc.integer({ min: -900, max: 900 }).map((n) => n / 97),
)
const triple = fc.tuple(number, number, number)
const entities = fc.array(
  fc.record({
    name: fc.option(text, { nil: undefined }),
    groups: fc.uniqueArray(text, { maxLength: 2 }),
    parent: fc.nat(8),
    friend: fc.nat(8),
    prey: fc.nat(8),
    isCrate: fc.boolean(),
    pose: fc.record({ position: triple, rotation: triple, scale: triple }, { requiredKeys: [] }),
    values: fc.record(
      {
        motto: text,
        'odd name': number,
        light: fc.float({ min: -100, max: 100, noNaN: true }),
        on: fc.boolean(),
        aim: triple,
        bag: fc.dictionary(text, fc.oneof(text, fc.array(number)), { maxKeys: 2 }),
      },
      { requiredKeys: [] },
    ),
  }),
  { minLength: 1, maxLength: 6 },
)

test('any scene, compiled and mounted, has the same values', async () => {
  const schema = {
    motto: 'hi',
    'odd name': 1,
    light: f32(0.1),
    on: true,
    aim: vec3(1),
    bag: object<object>({}),
    friend: entityRef(),
    prey: target(),
  }
  const property = fc.asyncProperty(entities, text.filter(Boolean), async (plans, componentName) => {
    const Own = defineComponent(componentName, schema)
    const world = createWorld({ capacity: 64 })
    const made: Entity[] = []
    for (const { name, groups, parent, isCrate, pose, values } of plans) {
      const entity = made[parent] ? world.spawnChild(made[parent], [Own, values]) : world.spawn([Own, values])
      if (isCrate) world.add(entity, Crate)
      world.set(entity, Transform, pose)
      world.setName(entity, name)
      for (const group of groups) world.addToGroup(entity, group)
      made.push(entity)
    }
    plans.forEach(({ friend, prey }, i) => world.set(made[i], Own, { friend: made[friend], prey: made[prey] }))

    const Scene = await compile(jsxOf(world), [Own, Crate, Health])
    const game = await renderGame(<Scene />, { capacity: 64 })
    await game.step(1)
    const mounted = contentsOf(game.world)
    await game.unmount()
    expect(mounted).toEqual(roughly(contentsOf(world)))
  })
  await fc.assert(property, { seed: 6, numRuns: 80 })
})

// The fixture is what an early release wrote. It must go on working, so never edit it.
test('a scene exported earlier still mounts, and what is written of it now type-checks', async () => {
  const game = await mount(<Level />)
  await game.step(0)
  const { world } = game
  expect(world.get(world.find('heroine')!, Animator).clip).toBe('run')
  expect(world.get(world.find('heroine')!, Transform).rotation.y).toBeCloseTo(Math.PI / 2)
  expect(world.group('props').map((prop) => world.get(prop, MeshRenderer).color)).toEqual(['tomato', '#4db2ff'])
  expect(world.resolve(world.get(world.find('camera')!, FollowCamera).target)).toBe(world.group('props')[1])

  const source = jsxOf(world)
  expect(contentsOf((await mount(react.createElement(await compile(source)))).world)).toHaveLength(
    contentsOf(world).length,
  )
  const folder = mkdtempSync(join('node_modules', '.exported-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'scene.tsx'), source)
  writeFileSync(
    join(folder, 'tsconfig.json'),
    JSON.stringify({ extends: '../../tsconfig.test.json', files: ['scene.tsx'] }),
  )
  const { stdout, status } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder], {
    encoding: 'utf8',
  })
  expect(stdout).toBe('')
  expect(status).toBe(0)
})
