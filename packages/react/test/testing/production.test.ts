import { afterAll, expect, test, vi } from 'vitest'

// React picks its build when it is first imported, so this file imports it late and has no JSX.
vi.stubEnv('NODE_ENV', 'production')
// Vitest compiles the source's JSX for development, whose runtime is empty in production.
vi.mock('react/jsx-dev-runtime', async () => {
  const { jsx, Fragment } = await import('react/jsx-runtime')
  return { jsxDEV: jsx, Fragment }
})
const React = await import('react')
const { defineResource, Entity, Scene, useResource } = await import('playset')
const { renderGame } = await import('playset/testing')
const { createElement } = React

afterAll(() => {
  vi.unstubAllEnvs()
  vi.useRealTimers()
})

test.each(['real', 'fake'])('renderGame runs on a production build of React, with %s timers', async (timers) => {
  expect(Reflect.get(React, 'act')).toBeUndefined()
  if (timers === 'fake') vi.useFakeTimers()
  const Level = defineResource('Level', { number: 0 })
  const Marker = () => createElement(Entity, { name: `level ${useResource(Level).number}` })
  const level = createElement(Scene, { preload: ['/map.bin'] }, createElement(Marker))
  const game = await renderGame(level, { read: async () => new Uint8Array() })
  const seen: unknown[] = []
  game.world.addSystem(({ world }) => void seen.push(world.find(`level ${world.resource(Level).number++}`)))
  await game.step(2)
  await game.frame(2 / 60)
  expect(seen).toEqual([1, 1, 1, 1])
  await game.rerender(createElement(Entity, { name: 'credits' }))
  expect([game.world.isAlive(1), game.world.find('credits')]).toEqual([false, 2])
  await game.unmount()
})
