import { NavAgent, Transform } from 'playset/core'
import { expect, test } from 'vitest'
import type { Xy } from '../collision/geometry.js'
import { createLevel, seeded } from './level.js'

// Squares on a grid have many ways of one length, so any tie that went by history would show.
test.each([
  { side: 12, share: 0.36, spread: 1, rounds: 30 },
  { side: 36, share: 0.3, spread: 1, rounds: 14 },
  { side: 44, share: 0.15, spread: 0.4, rounds: 14 },
])('a level that was changed gives the ways of one that was built so: %o', ({ side, share, spread, rounds }) => {
  const random = seeded(side)
  const anywhere = (reach = 1): Xy => [Math.floor(random(0, side * reach)), Math.floor(random(0, side * reach))]
  const cells = Array.from({ length: side * side * share }, () => anywhere())
  function build(starts: Xy[], goal: Xy) {
    const level = createLevel()
    const walls = cells.map((cell) => level.rect(cell, 1, 1))
    const target = level.marker(goal)
    const agents = starts.map((start) => level.agent(start, { target, avoidOthers: false }))
    const read = () =>
      agents.map((agent) => [level.where(agent), level.state(agent).remainingDistance, level.state(agent).reachable])
    return { ...level, walls, target, agents, read }
  }
  const starts = Array.from({ length: 40 }, () => anywhere(spread))
  const changed = build(starts, [2.5, 2.5])
  const { world, walls, agents, target, where } = changed
  changed.run(1)
  for (let round = 0; round < rounds; round++) {
    for (let n = 0; n < 3; n++) {
      const at = Math.floor(random(0, cells.length))
      world.destroy(walls[at])
      walls[at] = changed.rect((cells[at] = anywhere()), 1, 1)
    }
    world.set(agents[round], Transform, { position: changed.at(anywhere(spread)) })
    world.get(target, Transform).position.x += 0.05
    const fresh = build(agents.map(where), where(target))
    changed.run(3)
    fresh.run(3)
    expect(changed.read()).toEqual(fresh.read())
  }
  expect(agents.filter((agent) => world.get(agent, NavAgent).reachable).length).toBeGreaterThan(5)
  expect(changed.errors).toEqual([])
})
