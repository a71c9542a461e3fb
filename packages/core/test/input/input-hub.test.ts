import { describe, expect, test, vi } from 'vitest'
import { arrows, axis, directions, leftStick, wasd } from '../../src/kernel/input/bindings.js'
import { MAX_BACKLOG } from '../../src/kernel/input/button.js'
import {
  beginFrame,
  endFrame,
  isUsed,
  movePointer,
  releaseAll,
  setActions,
  setControl,
  setPointerButton,
  setPointerLocked,
  setViewYaw,
  turnWheel,
} from '../../src/kernel/input/devices.js'
import { InputHub } from '../../src/kernel/input/input-hub.js'

const actions = { jump: ['Space', 'GamepadA'], run: axis('KeyA', 'KeyD'), move: [wasd, arrows, leftStick] }

function setUp() {
  const hub = new InputHub(actions)
  const { input } = hub
  const state = (name) =>
    (['held', 'pressed', 'released'] as const).filter((question) => input[question](name)).join(' ')
  function tick<T>(read: () => T) {
    hub.beginTick()
    const result = read()
    hub.endTick()
    return result
  }
  function frame<T>(read: () => T) {
    beginFrame(hub)
    const result = read()
    endFrame(hub)
    return result
  }
  const down = (...codes) => codes.forEach((code) => setControl(hub, code, 1))
  const up = (...codes) => codes.forEach((code) => setControl(hub, code, 0))
  const tap = (code) => (down(code), up(code))
  const ticks = (name, count) => Array.from({ length: count }, () => tick(() => state(name)))
  return { hub, input, state, tick, ticks, frame, down, up, tap }
}

describe('edges', () => {
  test('a press reaches one tick and, separately, one frame', () => {
    const { state, ticks, frame, down } = setUp()
    down('Space')
    expect(frame(() => state('jump'))).toBe('held pressed')
    expect(frame(() => state('jump'))).toBe('held')
    expect(ticks('jump', 2)).toEqual(['held pressed', 'held'])
  })

  test('a second key for a held action is no new press', () => {
    const { ticks, down, up } = setUp()
    down('Space')
    ticks('jump', 1)
    down('GamepadA')
    up('Space')
    expect(ticks('jump', 1)).toEqual(['held'])
    up('GamepadA')
    expect(ticks('jump', 2)).toEqual(['released', ''])
  })

  test('a tap inside one tick moves for that tick', () => {
    const { input, state, tick, tap } = setUp()
    tap('KeyA')
    const read = () => [state('run'), input.axis('run'), { ...input.vector('move') }]
    expect(tick(read)).toEqual(['pressed released', -1, { x: -1, y: 0 }])
    expect(tick(read)).toEqual(['', 0, { x: 0, y: 0 }])
  })

  test('a second tap waits for the next tick, and delays no other key', () => {
    const { hub, state, tick, ticks, down, tap } = setUp()
    tap('Space')
    down('Space', 'KeyW')
    expect(tick(() => [state('jump'), state('KeyW')])).toEqual(['pressed released', 'held pressed'])
    expect(hub.hasPending).toBe(true)
    expect(ticks('jump', 2)).toEqual(['held pressed', 'held'])
    expect(hub.hasPending).toBe(false)
  })

  test('the backlog is bounded and ends in the true state', () => {
    const { ticks, down, tap } = setUp()
    for (let i = 0; i < 100; i++) tap('Space')
    down('Space')
    const taps = Array(MAX_BACKLOG - 1).fill('pressed released')
    expect(ticks('jump', MAX_BACKLOG + 1)).toEqual([...taps, 'held pressed', 'held'])
  })

  test('ticks get the held state of a pause, but not its edges or motion', () => {
    const { hub, input, state, tick, frame, down, tap } = setUp()
    hub.paused = true
    tap('KeyD')
    down('Space')
    movePointer(hub, 0.5, 0.25, 10, 20)
    expect(hub.hasPending).toBe(false)
    const read = () => [state('jump'), input.axis('run'), input.pointer.x, input.pointer.dx]
    expect(frame(read)).toEqual(['held pressed', 1, 0.5, 10])
    hub.paused = false
    expect(tick(read)).toEqual(['held', 0, 0.5, 0])
  })

  test('a trembling trigger is one press', () => {
    const { hub, input, state, tick, ticks } = setUp()
    setControl(hub, 'GamepadRT', 0.3)
    expect(tick(() => [state('GamepadRT'), input.axis('GamepadRT')])).toEqual(['', 0.3])
    for (const depth of [0.51, 0.49, 0.52, 0.47]) setControl(hub, 'GamepadRT', depth)
    expect(ticks('GamepadRT', 2)).toEqual(['held pressed', 'held'])
  })

  test('releaseAll lets go of controls and set values', () => {
    const { hub, input, state, tick, down } = setUp()
    down('Space')
    input.set('move', [1, 0])
    tick(() => {})
    releaseAll(hub)
    expect(tick(() => [state('jump'), state('move'), input.axis('move')])).toEqual(['released', 'released', 0])
  })
})

describe('vectors', () => {
  test('two keys for one direction neither speed up nor bend a diagonal', () => {
    const { input, down } = setUp()
    down('KeyW', 'ArrowUp', 'KeyD')
    expect(input.vector('move').x).toBeCloseTo(Math.SQRT1_2)
    expect(input.vector('move').y).toBeCloseTo(Math.SQRT1_2)
  })

  test('a gentle stick keeps its length and holds its action', () => {
    const { hub, input } = setUp()
    setControl(hub, 'GamepadLeftStickDown', 0.25)
    expect([input.vector('move'), input.held('move')]).toEqual([{ x: 0, y: -0.25 }, true])
  })

  test.each([0, 1, Math.PI / 2, -2.5])('at yaw %d, up is into the screen and right is to its right', (yaw) => {
    const { hub, input, tick } = setUp()
    setViewYaw(hub, yaw)
    input.set('up', [0, 1])
    input.set('right', [1, 0])
    const [up, right] = tick(() => {
      setViewYaw(hub, yaw + 1)
      return ['up', 'right'].map((name) => input.vector(name, { relativeTo: 'camera' }))
    })
    // -Z and +X, turned about +Y.
    expect([up.x, -up.y]).toEqual([expect.closeTo(-Math.sin(yaw)), expect.closeTo(-Math.cos(yaw))])
    expect([right.x, -right.y]).toEqual([expect.closeTo(Math.cos(yaw)), expect.closeTo(-Math.sin(yaw))])
  })

  test('vectors can be held side by side, and are reused', () => {
    const { hub, input, down } = setUp()
    down('KeyW')
    input.set('aim', { x: -3, y: 4 })
    setViewYaw(hub, Math.PI)
    const held = [input.vector('move'), input.vector('aim'), input.vector('move', { relativeTo: 'camera' })]
    expect(held).toEqual([
      { x: 0, y: 1 },
      { x: -0.6, y: 0.8 },
      { x: expect.closeTo(0), y: -1 },
    ])
    expect(input.vector('move')).toBe(held[0])
  })
})

describe('set', () => {
  test('inside a tick, it shows from the next', () => {
    const { input, state, tick, ticks } = setUp()
    expect(tick(() => (input.set('jump', true), input.set('new', 1), state('jump') + state('new')))).toBe('')
    expect(ticks('jump', 1)).toEqual(['held pressed'])
  })

  test('a control drives its actions', () => {
    const { input, tick } = setUp()
    input.set('KeyA', true)
    expect(tick(() => input.axis('run'))).toBe(-1)
  })

  test.each(['boost', 'constructor', '__proto__'])('"%s" can be read before it is set', (name) => {
    const { input, state, tick } = setUp()
    expect(tick(() => [state(name), input.axis(name)])).toEqual(['', 0])
    input.set(name, -0.2)
    expect(tick(() => [state(name), input.axis(name)])).toEqual(['held pressed', -0.2])
  })

  test.each([[NaN], [Infinity], [[1]], [{ x: 1 }], ['1'], [null], [undefined]])('%j is refused', (value) => {
    expect(() => setUp().input.set('move', value as never)).toThrow(/input\.set\("move"\) takes/)
  })
})

describe('bindings', () => {
  test.each([['w'], ['W'], ['Keyw'], ['space'], ['Shift'], [undefined], [3], [{ forward: 'KeyW' }], [axis('a', 'd')]])(
    '%j is refused, and the old bindings stay',
    (binding) => {
      const { hub } = setUp()
      expect(() => setActions(hub, { fire: [binding as never] })).toThrow(
        expect.objectContaining({ code: 'INVALID_BINDING', message: expect.stringContaining('"fire"') }),
      )
      expect(isUsed(hub, 'Space')).toBe(true)
    },
  )

  test('equal bindings change nothing', () => {
    const { hub, ticks, down } = setUp()
    down('Space')
    hub.onChange = vi.fn()
    setActions(hub, structuredClone(actions))
    expect(hub.onChange).not.toHaveBeenCalled()
    expect(ticks('jump', 1)).toEqual(['held pressed'])
  })

  test('rebinding keeps what is held, and presses nothing', () => {
    const { hub, state, tick, down } = setUp()
    down('Space', 'KeyA', 'KeyF')
    tick(() => {})
    setActions(hub, { jump: 'Space', fire: directions({ up: 'KeyF' }) })
    expect(tick(() => ['jump', 'fire', 'run'].map(state))).toEqual(['held', 'held', 'released'])
  })

  test('a control is used while it is bound, or once it was read', () => {
    const { hub, input, down } = setUp()
    down('KeyP')
    const used = () => ['Space', 'KeyP', 'Wheel'].map((code) => isUsed(hub, code))
    expect(used()).toEqual([true, false, false])
    expect([input.held('KeyP'), input.pointer.wheel]).toEqual([true, 0])
    setActions(hub, {})
    expect(used()).toEqual([false, true, true])
  })
})

test('pointer motion adds up for ticks and frames separately', () => {
  const { hub, input, tick, frame, down } = setUp()
  const read = () => ({ ...input.pointer })
  movePointer(hub, 0.1, 0.2, 3, 4)
  expect(frame(read)).toMatchObject({ dx: 3, dy: 4 })
  movePointer(hub, 0.3, 0.4, 1, 1)
  turnWheel(hub, 100)
  setPointerLocked(hub, true)
  down('MouseLeft')
  expect(tick(read)).toEqual({ x: 0.3, y: 0.4, dx: 4, dy: 5, wheel: 100, locked: true, down: true })
  expect(tick(read)).toMatchObject({ x: 0.3, dx: 0, dy: 0, wheel: 0 })
  expect(frame(read)).toMatchObject({ dx: 1, dy: 1, wheel: 100 })
})

test('a tick inside a frame leaves the frame its own answers', () => {
  const { state, tick, frame, down } = setUp()
  down('Space')
  tick(() => {})
  expect(frame(() => [tick(() => state('jump')), state('jump')])).toEqual(['held', 'held pressed'])
})

test('only a real change wakes the loop', () => {
  const { hub, down } = setUp()
  hub.onChange = vi.fn()
  down('Space', 'Space')
  setViewYaw(hub, 1)
  setPointerLocked(hub, false)
  expect(hub.onChange).toHaveBeenCalledTimes(1)
})

describe('the pointer at a press', () => {
  function setUpClicks() {
    const all = setUp()
    const { hub, input } = all
    function click(x: number) {
      movePointer(hub, x, -x, 0, 0)
      for (const value of [1, 0]) setPointerButton(hub, 'MouseLeft', value)
    }
    const read = () => [input.pressed('MouseLeft'), input.pointer.x, input.pointer.y]
    return { ...all, click, read }
  }

  test('is where each press was made, for ticks and for frames', () => {
    const { hub, tick, frame, click, read } = setUpClicks()
    click(0.1)
    click(0.2)
    movePointer(hub, 0.3, -0.3, 0, 0)
    const expected = [
      [true, 0.1, -0.1],
      [true, 0.2, -0.2],
      [false, 0.3, -0.3],
    ]
    expect(read()).toEqual([true, 0.3, -0.3])
    expect(expected.map(() => tick(read))).toEqual(expected)
    expect(expected.map(() => frame(read))).toEqual(expected)
  })

  test('is not that of a press which was dropped, in a pause or from a full backlog', () => {
    const { hub, tick, click, read } = setUpClicks()
    for (let i = 0; i < MAX_BACKLOG + 2; i++) click(i / 100)
    for (let i = 0; i < MAX_BACKLOG; i++) expect(tick(read)[1]).toBe(i / 100)
    hub.paused = true
    click(0.5)
    hub.paused = false
    click(0.6)
    click(0.7)
    expect([tick(read)[1], tick(read)[1]]).toEqual([0.6, 0.7])
  })
})
