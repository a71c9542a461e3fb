import { NavLink, Transform } from 'playset/core'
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

test('a link is warned of if an end is on no floor, but not while a new floor is on its way to the mesh', async () => {
  const warnings = watchWarnings()
  const { world, agent } = stage()
  agent([-3, 0, 0], null)
  await world.ready()
  world.step(2)
  box(world, [5, 4, 0], [4, 0.2, 4])
  world.spawn([Transform, { position: [1, 0, 0] }], [NavLink, { to: [4, 4.1, 0] }])
  world.step(60)
  expect(warnings()).toEqual([])
  world.setName(world.spawn([NavLink, { to: [-8, 6, 0] }]), 'ladder')
  world.step(60)
  expect(warnings()).toEqual([expect.stringMatching(/NavLink of .*ladder.*\(-8, 6, 0\).*Move the end/)])
})
