// @vitest-environment jsdom
import { act, cleanup, render, screen } from '@testing-library/react'
import {
  createWorld,
  defineComponent,
  defineResource,
  Entity,
  Transform,
  useResource,
  useWorld,
  WorldProvider,
  type EntityTick,
  type World,
} from 'playset'
import { StrictMode } from 'react'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { forbidConsoleErrors, play } from '../testing/harness.js'

forbidConsoleErrors()
// As the testing library does by itself where Vitest's globals are on.
beforeEach(() => void vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true))
afterEach(cleanup)

const Score = defineResource('Score', { points: 0 })
const Health = defineComponent('Health', { hp: 100 })
const Hud = () => <output>{useResource(Score).points}</output>
const shown = () => screen.getByRole('status').textContent

test('one test presses a key, steps, and reads the HUD, with no act warning', async () => {
  const collect = ({ world, input }: EntityTick) => void (world.resource(Score).points += Number(input.held('KeyE')))
  const { game, world } = await play(<Entity onUpdate={collect} />)
  render(
    <WorldProvider world={world}>
      <Hud />
    </WorldProvider>,
  )
  game.keyDown('KeyE')
  await game.step(3)
  expect(shown()).toBe('3')
  world.step(2)
  expect(shown()).toBe('5')
  game.keyUp('KeyE')
  world.resource(Score).points = 20
  await game.step()
  expect(shown()).toBe('20')
})

test('entities work under react-dom with no Stage, and the world that it made ends with it', () => {
  const worlds: World[] = []
  const Probe = () => (worlds.push(useWorld()), null)
  const { unmount } = render(
    <StrictMode>
      <WorldProvider capacity={16}>
        <Probe />
        <Entity name="hero" onUpdate={(tick) => tick.world.resource(Score).points++}>
          <Health hp={4} />
          <Hud />
        </Entity>
      </WorldProvider>
    </StrictMode>,
  )
  const world = worlds.at(-1)!
  act(() => world.step(2))
  expect([world.query(Transform).entities, world.get(1, Health).hp, shown()]).toEqual([[1], 4, '2'])
  unmount()
  expect(() => world.spawn()).toThrow('disposed')
})

test('another world takes the entities over, and a given one outlives the provider', () => {
  const worlds = [createWorld({ capacity: 16 }), createWorld({ capacity: 16 })]
  const app = (world: World) => (
    <WorldProvider world={world}>
      <Entity>
        <Health />
      </Entity>
    </WorldProvider>
  )
  const counts = () => worlds.map((world) => world.query(Health).count)
  const { rerender, unmount } = render(app(worlds[0]))
  rerender(app(worlds[1]))
  expect(counts()).toEqual([0, 1])
  unmount()
  worlds[1].spawn(Health)
  expect(counts()).toEqual([0, 1])
})

test('paused is written on change, so a re-render does not undo the pause of an error', () => {
  const world = createWorld({ capacity: 16 })
  const { rerender } = render(<WorldProvider world={world} paused />)
  expect(world.paused).toBe(true)
  rerender(<WorldProvider world={world} paused={false} />)
  expect(world.paused).toBe(false)
  world.paused = true
  rerender(<WorldProvider world={world} paused={false} />)
  expect(world.paused).toBe(true)
})

test('100 worlds live side by side', () => {
  const worlds = Array.from({ length: 100 }, () => createWorld({ capacity: 16 }))
  render(
    worlds.map((world, n) => (
      <WorldProvider key={n} world={world}>
        <Entity onUpdate={() => world.resource(Score).points++} />
        <Hud />
      </WorldProvider>
    )),
  )
  act(() => worlds.forEach((world, n) => world.step(n)))
  expect(Array.from(document.querySelectorAll('output'), ({ textContent }) => Number(textContent))).toEqual(
    worlds.map((_, n) => n),
  )
})
