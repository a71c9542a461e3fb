import fc from 'fast-check'
import { createWorld, defineComponent, defineEvent, Entity, entityRef, Transform, WorldProvider } from 'playset'
import { renderGame } from 'playset/testing'
import { Activity, createElement, StrictMode, type ReactNode } from 'react'
import { afterEach, expect, test, vi } from 'vitest'
import { walkJsx } from '../../src/bindings/world/tree-roots.js'
import { forbidConsoleErrors, play } from '../testing/harness.js'

forbidConsoleErrors()
afterEach(() => void vi.unstubAllGlobals())

let log: string[] = []
const logged = (name: string) => ({
  onAdd: () => void log.push(`add ${name}`),
  onRemove: () => void log.push(`remove ${name}`),
})

const Hit = defineEvent('Hit', { entity: entityRef() })
const Health = defineComponent('Health', { n: 100 }, { ...logged('Health'), listeners: { onHit: Hit } })
const Armour = defineComponent('Armour', { n: 5 }, logged('Armour'))
const Knight = defineComponent('Knight', { n: 0 }, { ...logged('Knight'), requires: [[Armour, { n: 50 }]] })
const Nested = ({ n }: { n: number | undefined }) => <Health n={n} />

/** As when React's developer tools are open, which makes it render every tag. */
const haveReactRenderTags = () => vi.stubGlobal('__REACT_DEVTOOLS_GLOBAL_HOOK__', undefined)

const KINDS = {
  nothing: () => false,
  health: (n?: number) => <Health n={n} />,
  armour: (n?: number) => <Armour n={n} />,
  knight: (n?: number) => <Knight n={n} />,
  transform: (n = 0) => <Transform position={[n, 0, 0]} />,
  listening: (n?: number) => <Health n={n} onHit={() => log.push(`hit ${n}`)} />,
  keyed: (n?: number) => <Armour key="armour" n={n} />,
  nested: (n?: number) => <Nested n={n} />,
  entity: () => <Entity />,
}
type Kind = keyof typeof KINDS

const kind = fc.oneof(
  { weight: 12, arbitrary: fc.constantFrom<Kind>('nothing', 'health', 'armour', 'knight', 'transform') },
  { weight: 1, arbitrary: fc.constantFrom<Kind>('listening', 'keyed', 'nested', 'entity') },
)
const edit = fc.record({
  slot: fc.nat(3),
  kind,
  n: fc.constantFrom(undefined, 1, 2),
  length: fc.constantFrom(0, 1, 1, 3, 4, 4, 4),
  isHidden: fc.constantFrom(false, false, false, true),
  action: fc.constantFrom('write', 'write', 'write', 'remove', 'destroy', 'save', 'restore'),
})
const game = fc.tuple(fc.array(kind, { minLength: 4, maxLength: 4 }), fc.array(edit, { minLength: 4, maxLength: 10 }))
type Game = typeof game extends fc.Arbitrary<infer Value> ? Value : never

/** All that a game can see of each edit: the calls of hooks and listeners, in order, and the bytes of a save. */
async function historyOf([kinds, edits]: Game): Promise<unknown[]> {
  const played = await renderGame(null, { capacity: 64, seed: 1, uses: [Health, Armour, Knight] })
  const { world } = played
  const slots = kinds.map((first) => ({ kind: first, n: undefined as number | undefined }))
  const history: unknown[] = []
  let saved: Uint8Array | undefined
  for (const { slot, length, isHidden, action, ...child } of edits) {
    log = []
    slots[slot] = child
    const isRepeatedKey = (at: number) => slots[at].kind === 'keyed' && slots.findIndex((s) => s.kind === 'keyed') < at
    const children = slots.slice(0, length).map((s, at) => !isRepeatedKey(at) && KINDS[s.kind](s.n))
    await played.rerender(
      <StrictMode>
        <Activity mode={isHidden ? 'hidden' : 'visible'}>{createElement(Entity, { name: 'it' }, ...children)}</Activity>
      </StrictMode>,
    )
    const it = world.find('it')
    if (action === 'save') saved = world.snapshot()
    else if (action === 'restore' && saved) world.restore(saved)
    else if (it && action === 'destroy') world.destroy(it)
    else if (it && action === 'remove') world.remove(it, Health)
    else if (it) for (const part of [Health, Armour]) if (world.has(it, part)) world.get(it, part).n += 10
    if (it) world.emit(Hit, { entity: it })
    await played.step()
    history.push(log, world.snapshot().join())
  }
  await played.unmount()
  return history
}

test('random edits of a leaf give the same game and saves as when React renders its tags', async () => {
  // Two tags for one component are warned of.
  vi.mocked(console.warn).mockImplementation(() => {})
  const property = fc.asyncProperty(game, async (edits) => {
    vi.unstubAllGlobals()
    const asLeaf = await historyOf(edits)
    haveReactRenderTags()
    expect(asLeaf).toEqual(await historyOf(edits))
  })
  await fc.assert(property, { seed: 3, numRuns: 60 })
})

test.each([false, true])('React renders the tags of a leaf only where its tools watch: %s', async (isWatched) => {
  if (isWatched) haveReactRenderTags()
  const { world } = await play(
    <Entity>
      <Health />
    </Entity>,
  )
  const types: unknown[] = []
  walkJsx(world, { enter: ({ type }) => types.push(type) > 0 })
  expect([world.has(1, Health), types.includes(Health)]).toEqual([true, isWatched])
})

test('off the stage, a fragment put round the tags of a leaf keeps their values', async () => {
  const world = createWorld({ capacity: 16 })
  const scene = (wrap: (tag: ReactNode) => ReactNode) => (
    <WorldProvider world={world}>
      <Entity>{wrap(<Health n={1} />)}</Entity>
    </WorldProvider>
  )
  const { game: page } = await play(scene((tag) => tag))
  world.set(1, Health, { n: 7 })
  await page.rerender(scene((tag) => <>{tag}</>))
  expect(world.get(1, Health).n).toBe(7)
})
