import { createWorld, defineEvent, entityRef, Presentation, record, replay, type EmitOptions } from 'playset/core'
import { expect, test } from 'vitest'
import { pack, unpack } from '../../src/services/saves/container.js'
import { SAVE } from '../../src/services/saves/save-file.js'
import { codeOf } from '../world/code-of.js'

const Ring = defineEvent('TimerRing', { entity: entityRef() })

function setUp() {
  const world = createWorld({ capacity: 8, tickRate: 10 })
  const heard: number[] = []
  world.on(Ring, () => heard.push(world.tick + 1))
  return { world, heard }
}

test.each<[EmitOptions, number[]]>([
  [{ interval: 0.3 }, [3, 6, 9]],
  [{ delay: 0.2, repeat: 2 }, [2, 4, 6]],
  [{ delay: 0.4, repeat: -1 }, [4, 8]],
  [{ delay: 0.1, interval: 0.4 }, [1, 5, 9]],
  [{ delay: 0, interval: 0.4, repeat: 1 }, [1, 4]],
])('a timer with %o comes in the ticks %o', (options, ticks) => {
  const { world, heard } = setUp()
  world.emit(Ring, {}, options)
  world.step(10)
  expect(heard).toEqual(ticks)
})

test('a timer ends with its entity, or when its listener cancels it', () => {
  const { world, heard } = setUp()
  const entity = world.spawn()
  world.emit(Ring, { entity }, { interval: 0.1 })
  world.step(2)
  world.destroy(entity)
  const id = world.emit(Ring, {}, { interval: 0.3 })
  world.on(Ring, () => world.cancel(id))
  world.step(10)
  expect([heard, world.needsTick]).toEqual([[1, 2, 5], false])
})

test('only what is left to come has an id, and bad options are refused', () => {
  const { world } = setUp()
  const shown = world.emit(Ring, { entity: world.spawn(Presentation) }, { delay: 1 })
  const ids = [world.emit(Ring), world.emit(Ring, {}, {}), shown, world.emit(Ring, {}, { delay: 1 })]
  expect(ids).toEqual([undefined, 0, -1, 1])
  for (const options of [{ interval: 0 }, { repeat: 2 }, { delay: 1, repeat: -2 }]) {
    expect(codeOf(() => world.emit(Ring, {}, options))).toBe('INVALID_OPTION')
  }
})

test('a save from before there were ids has the same hash, and its events come', () => {
  const { world, heard } = setUp()
  world.emit(Ring, {}, { delay: 0.2 })
  const hash = world.hash()
  const content = unpack(SAVE, world.snapshot()) as unknown[][]
  content[1].length = 6
  world.restore(pack(SAVE, content))
  expect([world.hash(), world.cancel(0)]).toEqual([hash, false])
  world.step(2)
  expect(heard).toEqual([2])
})

test('a delay that is replaced between ticks is replayed', () => {
  const { world } = setUp()
  const id = world.emit(Ring, {}, { delay: 0.2 })
  const recording = record(world)
  world.step()
  world.cancel(id)
  world.emit(Ring, {}, { delay: 0.5 })
  world.step(9)
  const other = setUp()
  replay(other.world, recording.stop())
  other.world.step(10)
  expect(other.heard).toEqual([6])
})
