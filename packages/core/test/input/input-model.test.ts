import fc from 'fast-check'
import { expect, test } from 'vitest'
import { axis } from '../../src/kernel/input/bindings.js'
import { MAX_BACKLOG } from '../../src/kernel/input/button.js'
import { beginFrame, endFrame, movePointer, setControl } from '../../src/kernel/input/devices.js'
import { InputHub } from '../../src/kernel/input/input-hub.js'

const keys = ['Space', 'KeyA', 'KeyD']
const keysOf = { Space: ['Space'], KeyA: ['KeyA'], KeyD: ['KeyD'], jump: ['Space', 'KeyA'], run: ['KeyA', 'KeyD'] }
const names = Object.keys(keysOf)
const createHub = () => new InputHub({ jump: keysOf.jump, run: axis('KeyA', 'KeyD') })

/** The obvious version of one reader: a list of edges per name, played back until one would repeat. */
function createReader() {
  const queues = Object.fromEntries(names.map((name) => [name, [] as boolean[]]))
  const held = Object.fromEntries(names.map((name) => [name, false]))
  function take(name) {
    const seen = new Set()
    while (queues[name].length && !seen.has(queues[name][0])) seen.add((held[name] = queues[name].shift()!))
    return { held: held[name], pressed: seen.has(true), released: seen.has(false) }
  }
  return { queues, take: () => Object.fromEntries(names.map((name) => [name, take(name)])) }
}

function sample(hub: InputHub, reader) {
  const { held, pressed, released, axis } = hub.input
  if (reader === 'Tick') hub.beginTick()
  else beginFrame(hub)
  const states = Object.fromEntries(
    names.map((n) => [n, { held: held(n), pressed: pressed(n), released: released(n) }]),
  )
  const run = axis('run')
  if (reader === 'Tick') hub.endTick()
  else endFrame(hub)
  return { states, run }
}

test('ticks and frames see what a list of edges would show them', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...keys, ...keys, 'Tick', 'Frame'), { size: 'medium' }), (steps) => {
      const hub = createHub()
      const readers = { Tick: createReader(), Frame: createReader() }
      const down = new Set()
      const isHeld = (name) => keysOf[name].some((key) => down.has(key))
      for (const step of steps) {
        if (step in readers) {
          const states = readers[step].take()
          const push = (key) => +(states[key].held || states[key].pressed)
          expect(sample(hub, step)).toEqual({ states, run: push('KeyD') - push('KeyA') })
          if (step === 'Tick') expect(hub.hasPending).toBe(names.some((name) => readers.Tick.queues[name].length))
          continue
        }
        const before = names.map(isHeld)
        if (!down.delete(step)) down.add(step)
        setControl(hub, step, +down.has(step))
        for (const { queues } of Object.values(readers)) {
          names.forEach((name, i) => {
            if (isHeld(name) !== before[i]) queues[name].push(!before[i])
            if (queues[name].length > 2 * MAX_BACKLOG) queues[name].splice(0, 2)
          })
        }
      }
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('through any pauses, ticks get exactly the edges and motion made while running, and no key sticks', () => {
  const steps = fc.array(fc.constantFrom('key', 'key', 'move', 'pause', 'tick'), { maxLength: 2 * MAX_BACKLOG })
  fc.assert(
    fc.property(steps, (steps) => {
      const hub = createHub()
      const made = { presses: 0, releases: 0, dx: 0 }
      const seen = { ...made }
      let down = false
      let paused = false
      let held = false
      const tick = () => {
        hub.beginTick()
        seen.presses += +hub.input.pressed('jump')
        seen.releases += +hub.input.released('jump')
        seen.dx += hub.input.pointer.dx
        held = hub.input.held('jump')
        hub.endTick()
      }
      for (const step of steps) {
        if (step === 'tick') tick()
        if (step === 'pause') hub.paused = paused = !paused
        if (step === 'move') movePointer(hub, 0, 0, 1, 0)
        if (step === 'key') setControl(hub, 'Space', +(down = !down))
        if (step === 'move' && !paused) made.dx++
        if (step === 'key' && !paused) made[down ? 'presses' : 'releases']++
      }
      do tick()
      while (hub.hasPending)
      expect({ ...seen, held }).toEqual({ ...made, held: down })
    }),
    { seed: 2, numRuns: 500 },
  )
})
