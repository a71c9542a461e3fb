import { createWorld, defineResource, getTickInput, keepHistory, record, replay, type World } from 'playset/core'
import { expect, test } from 'vitest'
import { setControl } from '../../src/kernel/input/devices.js'
import { internalsOf } from '../../src/kernel/world/world.js'
import { readReplay } from '../../src/services/replays/replay-file.js'
import { readSave } from '../../src/services/saves/save-file.js'

const Seen = defineResource('Seen', { log: '' })

const setKey = (world: World, code: string, isDown: boolean) => setControl(internalsOf(world).inputHub, code, +isDown)
const savedNames = (save: Uint8Array) => readSave(save).simulation.controls.map(({ sample }) => sample.name)

/** A game that reads Q only from a tick on. */
function start(firstRead: number): World {
  const world = createWorld({ actions: { jump: 'Space' } })
  world.use(Seen)
  world.addSystem(({ input }) => {
    if (world.tick < firstRead) return
    world.resource(Seen).log += `${+input.held('KeyQ')}${+input.pressed('KeyQ')}${+input.released('KeyQ')} `
  })
  return world
}

test('a key that is neither bound nor read by a tick is in no hash, save, recording or tick input', () => {
  const [calm, fidgety] = [start(0), start(0)]
  for (const code of ['KeyP', 'Space']) setKey(fidgety, code, true)
  fidgety.input.held('KeyP')
  fidgety.step()
  const recording = record(fidgety)
  setKey(fidgety, 'KeyQ', false)
  setKey(fidgety, 'KeyZ', true)
  fidgety.step(4)
  calm.step(5)
  expect(fidgety.hash()).toBe(calm.hash())
  expect(savedNames(fidgety.snapshot())).toEqual(['KeyQ', 'Space', 'jump'])
  expect(getTickInput(fidgety).controls.map(({ name }) => name)).toEqual(['Space', 'jump'])
  const [{ start: opening, input }] = readReplay(recording.stop()).segments
  expect([...savedNames(opening), ...input.map(({ name }) => name)].join()).not.toMatch(/KeyP|KeyZ/)
})

test.each([0, 3, 5, 6, 9])(
  'a held key that is first read in tick %i restores, rewinds and replays exactly',
  async (firstRead) => {
    const world = start(firstRead)
    const history = keepHistory(world)
    const recording = record(world)
    world.step(2)
    setKey(world, 'KeyQ', true)
    world.step(3)
    const save = world.snapshot()
    world.step(7)
    const { log } = world.resource(Seen)
    const file = recording.stop()

    await history.seek(5)
    world.step(7)
    expect(world.resource(Seen).log).toBe(log)

    const fresh = start(firstRead)
    setKey(fresh, 'KeyQ', true)
    fresh.step()
    for (const restored of [world, fresh]) {
      restored.restore(save)
      expect(restored.snapshot()).toEqual(save)
      restored.step(7)
      expect(restored.resource(Seen).log).toBe(log)
    }

    const watcher = start(firstRead)
    const playback = replay(watcher, file)
    file.fill(0)
    watcher.step(playback.ticks)
    expect([watcher.resource(Seen).log, playback.divergence]).toEqual([log, undefined])
  },
)

test('a key that went down since the save is a press, also in a page that has yet to read it', () => {
  const [played, fresh] = [start(0), start(0)]
  played.step()
  const save = played.snapshot()
  for (const world of [played, fresh]) {
    setKey(world, 'KeyQ', true)
    world.restore(save)
    world.step()
    expect(world.resource(Seen).log).toBe('000 110 ')
  }
})

test('what input.set holds is saved before any tick has read it', () => {
  const [played, fresh] = [start(3), start(3)]
  played.input.set('KeyQ', true)
  played.step(2)
  fresh.restore(played.snapshot())
  fresh.step(2)
  expect(fresh.resource(Seen).log).toBe('100 ')
})
