import { expect, onTestFinished, test, vi } from 'vitest'
import { box, stage } from './stage.js'

function watchWarnings(): () => string[] {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  return () => warn.mock.calls.map(([message]) => message)
}

test.each([
  [0.25, []],
  [
    0.7,
    [expect.stringMatching(/knight.*no way to \(5, 0.7, 0\).*stepHeight of 0.35.*maxSlope.*radius of 0.4.*height of/)],
  ],
])('a step of %f before the goal of two agents is warned of once, if it is too high', async (rise, expected) => {
  const warnings = watchWarnings()
  const { world, agent } = stage()
  box(world, [5, rise / 2, 0], [6, rise, 6])
  world.setName(agent([-3, 0, 0], [5, rise, 0], {}, true), 'knight')
  agent([-3, 0, 2], [5, rise, 2], {}, true)
  await world.ready()
  world.step(290)
  expect(warnings()).toEqual([])
  world.step(330)
  expect(warnings()).toEqual(expected)
})
