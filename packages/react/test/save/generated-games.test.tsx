import fc from 'fast-check'
import { Transform, type World } from 'playset'
import { renderGame, type TestGame } from 'playset/testing'
import { expect, test } from 'vitest'
import { anyGame, GeneratedGame, Health, partsOf, Probe, type Part, type Thing } from './generated-game.js'

const RUNS = { seed: Number(process.env['SEED'] ?? 15), numRuns: Number(process.env['RUNS'] ?? 60) }

const serialsOf = (parts: Part[]) => new Map(partsOf(parts).map((part, i) => [part, i]))

/** Runs `work` with a function that opens a game in a new world, as after a reload, and ends all those afterwards. */
async function withGames(
  work: (open: (parts: Part[], probe: Probe, seed: number) => Promise<TestGame>) => Promise<void>,
) {
  const games: TestGame[] = []
  try {
    await work(async (parts, probe, seed) => {
      games.push(await renderGame(<GeneratedGame parts={parts} probe={probe} />, { seed, capacity: 4096 }))
      return games.at(-1)!
    })
  } finally {
    for (const game of games) await game.unmount()
  }
}

async function hashesOf(game: TestGame, ticks: number) {
  const hashes: string[] = []
  for (let tick = 0; tick <= ticks; tick++) {
    await game.step(Math.min(tick, 1))
    hashes.push(game.world.hash())
  }
  return hashes
}

test('a restore at any tick, in a fresh page or the same, gives the hashes of running on', async () => {
  const property = fc.asyncProperty(anyGame, fc.nat(999), fc.nat(40), (parts, seed, ticks) =>
    withGames(async (open) => {
      const played = await open(parts, new Probe(serialsOf(parts)), seed)
      await played.step(ticks)
      const save = played.world.snapshot()
      const expected = await hashesOf(played, 15)
      for (const game of [await open(parts, new Probe(serialsOf(parts)), seed + 1), played]) {
        const report = game.world.restore(save)
        expect(await hashesOf(game, 15)).toEqual(expected)
        expect(Object.values(report).flat()).toEqual([])
      }
    }),
  )
  await fc.assert(property, RUNS)
})

/** Each changes one thing, or the list that it is in. */
const EDITS: Record<string, (thing: Thing, siblings: Part[], number: number) => unknown> = {
  add: (thing, siblings, number) => siblings.splice(number % siblings.length, 0, { ...thing, x: 200, children: [] }),
  remove: (thing, siblings) => siblings.splice(siblings.indexOf(thing), 1),
  reorder: (thing, siblings, number) =>
    siblings.splice(number % siblings.length, 0, ...siblings.splice(siblings.indexOf(thing), 1)),
  move: (thing) => (thing.x += 100),
  heal: (thing) => (thing.hp = 50),
  weaken: (thing) => (thing.hp = undefined),
  group: (thing) => (thing.group = 'new'),
}

function stateOf(world: World, probe: Probe) {
  const mounted = [...probe.refs].filter(([, { current }]) => world.isAlive(current))
  return new Map(
    mounted.map(([key, { current }]) => {
      const { x } = world.get(current!, Transform).position
      return [key, { entity: current!, x, hp: world.tryGet(current, Health)?.hp, groups: world.groupsOf(current!) }]
    }),
  )
}

test('after any edit of the game, a save opens with the player’s changes and the edit both in place', async () => {
  const anyEdit = fc.constantFrom(...Object.keys(EDITS))
  const property = fc.asyncProperty(
    anyGame,
    fc.nat(999),
    fc.nat(40),
    anyEdit,
    fc.nat(99),
    (generated, seed, ticks, edit, number) =>
      withGames(async (open) => {
        const parts = structuredClone(generated)
        const things = partsOf(parts).filter((part) => part.kind === 'thing')
        fc.pre(things.length > 0)
        const serials = serialsOf(parts)
        const [first, second] = [new Probe(serials), new Probe(serials)]
        const played = await open(parts, first, seed)
        await played.step(ticks)
        const save = played.world.snapshot()
        const saved = stateOf(played.world, first)

        const thing = things[number % things.length]
        const old = { ...thing }
        const siblings = [parts, ...partsOf(parts).map(({ children }) => children as Part[])].find((list) =>
          list.includes(thing),
        )!
        const gone = new Set(edit === 'remove' ? partsOf([thing]) : [])
        EDITS[edit](thing, siblings, number)
        const added = partsOf(parts).find((part) => !serials.has(part))
        if (added) serials.set(added, 999)

        const game = await open(parts, second, seed)
        game.world.restore(save)
        await game.step(0)
        const opened = stateOf(game.world, second)
        const expected = new Map([...saved].filter(([key]) => !gone.has(first.things.get(key)!)))
        for (const [key, state] of expected) {
          if (first.things.get(key) !== thing) continue
          const isWounded = first.wounded.has(state.entity) && thing.hp !== undefined
          // A body's position is play's from its first tick, so only the others are sure to follow.
          const isBody = thing.body === 'walker' || thing.body === 'crate'
          const x = isBody && state.x === old.x * 1.5 ? opened.get(key)?.x : isBody ? state.x : thing.x * 1.5
          expected.set(key, {
            ...state,
            x: x!,
            hp: isWounded ? state.hp : thing.hp,
            groups: thing.group ? [thing.group] : [],
          })
        }
        for (const [key, state] of opened) {
          if (second.things.get(key) !== added) continue
          expect([
            state.x,
            state.hp,
            state.entity > Math.max(0, ...Array.from(saved.values(), ({ entity }) => entity)),
          ]).toEqual([300, old.hp, true])
          opened.delete(key)
        }
        expect(opened).toEqual(expected)
        if (added && siblings === parts) expect(game.world.isAlive(second.refs.get('999')!.current)).toBe(true)

        // It plays on, and is exact again from there.
        const again = game.world.snapshot()
        const hashes = await hashesOf(game, 5)
        expect(Object.values(game.world.restore(again)).flat()).toEqual([])
        expect(await hashesOf(game, 5)).toEqual(hashes)
      }),
  )
  await fc.assert(property, RUNS)
})
