import { afterLoads, createWorld } from 'playset/core'
import { expect, test } from 'vitest'

const nextMacrotask = () => new Promise((resolve) => setTimeout(resolve))

test('tasks hold the clock, wait for every load, and run in the order given', async () => {
  const world = createWorld()
  const ran: string[] = []
  let endLoad!: () => void
  afterLoads(world, () => ran.push('first'), 'the level')
  world.hold(new Promise<void>((resolve) => (endLoad = resolve)))
  afterLoads(world, () => ran.push('second'))
  await nextMacrotask()
  expect(ran).toEqual([])
  expect(() => world.step()).toThrow('the level')
  endLoad()
  await world.ready()
  expect(ran).toEqual(['first', 'second'])
})

test('a task that a task adds waits for the load that came with it', async () => {
  const world = createWorld()
  const ran: string[] = []
  afterLoads(world, () => {
    world.hold(nextMacrotask().then(() => ran.push('load')))
    afterLoads(world, () => ran.push('task'))
  })
  await world.ready()
  expect(ran).toEqual(['load', 'task'])
})

test('a task from a tick runs as that tick ends, if nothing is loading', () => {
  const world = createWorld()
  const ran: string[] = []
  world.addSystem(() => {
    afterLoads(world, () => ran.push('task'))
    ran.push('system')
  })
  world.step()
  expect(ran).toEqual(['system', 'task'])
})

test('a task does not run once it is cancelled, or its world is disposed', async () => {
  const [world, disposed] = [createWorld(), createWorld()]
  const ran: string[] = []
  afterLoads(world, () => ran.push('cancelled'))()
  afterLoads(disposed, () => ran.push('disposed'))
  disposed.dispose()
  await Promise.all([world.ready(), disposed.ready()])
  expect([ran, world.held]).toEqual([[], false])
})
