import { advance, type RootState } from '@react-three/fiber'
import { createWorld, Game, Transform, useAssets, type PlaysetError } from 'playset'
import { createRoot } from 'react-dom/client'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Flow, tap } from '../src/game-shell/flow.js'
import { ARENA_OPTIONS, ArenaScene } from '../src/scenes/arena/game.js'
import { Hud } from '../src/scenes/arena/hud.js'
import { Battle, Goblin, Health, PickUp } from '../src/scenes/arena/state.js'

const read = async (url: string) => new Uint8Array(await (await fetch(`/${url}`)).arrayBuffer())
const Loading = () => useAssets().loading && <data />

/** The arena with its HUD, tiny, and drawn only when told to. */
async function mountArena() {
  const errors: PlaysetError[] = []
  const world = createWorld({ ...ARENA_OPTIONS, read, onError: (error) => errors.push(error) })
  const box = document.body.appendChild(document.createElement('div'))
  const root = createRoot(box)
  onTestFinished(() => {
    root.unmount()
    box.remove()
  })
  const hud = [<Hud key="hud" title="Arena" />, <Loading key="loading" />]
  const state = await new Promise<RootState>((onCreated) =>
    root.render(
      <Game
        {...{ world, hud, onCreated }}
        uses={ARENA_OPTIONS.uses}
        frameloop="never"
        style={{ width: 32, height: 32 }}
      >
        <ArenaScene />
      </Game>,
    ),
  )
  await expect.poll(() => world.find('hero')).toBeDefined()
  async function draw() {
    advance(0, true, state.get())
    await new Promise(requestAnimationFrame)
    await expect.poll(() => box.querySelector('data'), { interval: 5 }).toBeNull()
    await world.ready()
  }
  return { world, box, errors, draw, info: state.gl.info }
}

/** Counts how many of something have been made and not yet given up. */
function tally<T extends object>(owner: T, make: keyof T, giveUp: keyof T): () => number {
  const [made, gone] = [make, giveUp].map((name) => vi.spyOn(owner as Record<string, () => void>, name as string))
  onTestFinished(() => [made, gone].forEach((spy) => spy.mockRestore()))
  // A listener also goes when the signal in its options aborts.
  const isAborted = (details: unknown[]) => (details[2] as AddEventListenerOptions | undefined)?.signal?.aborted
  return () => made.mock.calls.filter((details) => !isAborted(details)).length - gone.mock.calls.length
}

test('20 restarts in mid fight leave no entity, label, listener or GPU resource behind', async () => {
  const buffers = tally(WebGL2RenderingContext.prototype, 'createBuffer', 'deleteBuffer')
  const windowListeners = tally(window, 'addEventListener', 'removeEventListener')
  const { world, box, errors, draw, info } = await mountArena()
  const bars = () => box.querySelectorAll('[role=meter]').length
  const counts = () => ({
    ...info.memory,
    programs: info.programs!.length,
    buffers: buffers(),
    windowListeners: windowListeners(),
    entities: world.query(Transform).count,
    elements: box.querySelectorAll('*').length,
  })
  const press = (action: string) => {
    tap(world.input, action)
    world.step(2)
  }

  async function fightAndRestart() {
    for (const hp of [1, 5]) world.spawn(Goblin, [Health, { hp, max: hp }], [Transform, { position: [hp / 9, 0, 1.4] }])
    world.spawn([PickUp, { kind: 'fury' }])
    world.spawn(PickUp, [Transform, { position: [0, 0, -4] }])
    press('attack')
    world.step(40)
    await draw()
    expect(world.resource(Battle).kills).toBe(1)
    await expect.poll(bars, { interval: 5 }).toBe(2)
    press('pause')
    press('restart')
    await draw()
    await expect.poll(bars, { interval: 5 }).toBe(1)
  }

  await draw()
  press('confirm')
  // Shaders are kept for their next use, and images arrive late, so the count starts after a few fights.
  for (let warmUp = 0; warmUp < 5; warmUp++) await fightAndRestart()
  const atStart = counts()
  for (let restart = 0; restart < 20; restart++) await fightAndRestart()
  await expect.poll(counts).toEqual(atStart)
  expect(world.resource(Flow).restarts).toBe(25)
  expect(errors).toEqual([])
})
