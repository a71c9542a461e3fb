// Plays random tweens, sequences and timers beside an obvious slow version, and through saves, a replay and rewinds.

import fc from 'fast-check'
import {
  createWorld,
  defineComponent,
  defineEvent,
  ease,
  Freeze,
  keepHistory,
  playSequence,
  record,
  replay,
  SequenceFinish,
  skipToEnd,
  Step,
  tween,
  TweenFinish,
  vec2,
  type Ease,
  type World,
} from 'playset/core'
import { expect, test } from 'vitest'

const Dot = defineComponent('ExactDot', { at: vec2() })
const Ping = defineEvent('ExactPing', { n: 0 })
const RATE = 10
const TICKS = 24
const AXES = ['x', 'y'] as const

type Axis = (typeof AXES)[number]

const tweenArgs = fc.record({
  dot: fc.nat(1),
  to: fc
    .record({ x: fc.integer({ min: -9, max: 9 }), y: fc.nat(9) }, { requiredKeys: [] })
    .filter((to) => Object.keys(to).length > 0),
  ticks: fc.integer({ min: 1, max: 5 }),
  delay: fc.nat(3),
  repeat: fc.nat(2),
  yoyo: fc.boolean(),
  relative: fc.boolean(),
  ease: fc.constantFrom<Ease>('linear', 'quadOut', 'backInOut'),
})
const timed = { whileFrozen: fc.boolean() }
const action = fc.oneof(
  { weight: 4, arbitrary: fc.record({ kind: fc.constant('tween'), args: tweenArgs, ...timed }) },
  fc.record({
    kind: fc.constant('sequence'),
    steps: fc.array(fc.oneof(tweenArgs, fc.nat(3)), { maxLength: 3 }),
    ...timed,
  }),
  fc.record({ kind: fc.constant('timer'), ticks: fc.integer({ min: 1, max: 4 }), repeat: fc.nat(3), ...timed }),
  fc.record({ kind: fc.constantFrom('cancel', 'skip'), id: fc.integer({ min: 1, max: 6 }) }),
  fc.record({ kind: fc.constant('freeze'), active: fc.boolean() }),
  fc.record({ kind: fc.constant('remove'), dot: fc.constant(1) }),
)
const scripts = fc.array(fc.record({ tick: fc.nat(12), action }), { minLength: 4, maxLength: 14 })

type Generated<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never
type Args = Generated<typeof tweenArgs>
type Action = Generated<typeof action>

/** Timers and sequences are generators, which get a turn in each tick. */
class SlowWorld {
  dots: (Record<Axis, number> | undefined)[] = [0, 1].map(() => ({ x: 0, y: 0 }))
  tweens: { id: number; args: Args; whileFrozen: boolean; age: number; from?: Record<Axis, number>; axes: Axis[] }[] =
    []
  others: { id: number; kind: string; whileFrozen: boolean; turns: Generator; child?: number }[] = []
  heard: string[] = []
  isFrozen = false
  lastId = 0

  do(action: Action) {
    if (action.kind === 'tween') this.tween(action.args, action.whileFrozen)
    else if (action.kind === 'freeze') this.isFrozen = action.active
    else if (action.kind === 'remove') this.dots[action.dot] = undefined
    else if (action.kind === 'sequence' || action.kind === 'timer') {
      const id = ++this.lastId
      const turns = action.kind === 'timer' ? this.timer(id, action.ticks, action.repeat) : this.sequence(id, action)
      this.others.push({ id, kind: action.kind, whileFrozen: action.whileFrozen, turns })
      turns.next()
    } else if (action.kind === 'cancel') {
      const child = this.others.find(({ id }) => id === action.id)?.child
      this.tweens = this.tweens.filter(({ id }) => id !== action.id && id !== child)
      this.others = this.others.filter(({ id }) => id !== action.id)
    } else {
      this.move(
        this.tweens.filter(({ id }) => id === action.id),
        (args) => lengthOf(args),
      )
    }
  }

  tween(args: Args, whileFrozen: boolean) {
    if (!this.dots[args.dot]) return 0
    this.tweens.push({ id: ++this.lastId, args, whileFrozen, age: 0, axes: AXES.filter((axis) => axis in args.to) })
    return this.lastId
  }

  *timer(id: number, ticks: number, repeat: number) {
    for (let time = 0; time <= repeat; time++) {
      for (let i = 0; i < ticks; i++) yield
      this.heard.push(`ping ${id}`)
    }
  }

  *sequence(id: number, { steps, whileFrozen }: Extract<Action, { kind: 'sequence' }>) {
    for (const step of steps) {
      if (typeof step !== 'number') this.others.find((other) => other.id === id)!.child = this.tween(step, whileFrozen)
      for (let i = 0; i < (typeof step === 'number' ? step : lengthOf(step)); i++) yield
    }
    this.heard.push(`sequence ${id}`)
  }

  move(moving: SlowWorld['tweens'], nextAge: (args: Args, age: number) => number) {
    const underWay = this.tweens.filter(({ from }) => from).map((each) => ({ ...each }))
    for (const each of moving) {
      each.age = nextAge(each.args, each.age)
      const dot = this.dots[each.args.dot]
      if (!dot) each.axes = []
      if (each.from || each.age <= each.args.delay || each.axes.length === 0) continue
      each.from = { ...dot! }
      for (const other of each.args.yoyo ? underWay : []) {
        if (!other.args.yoyo || other.args.dot !== each.args.dot) continue
        for (const axis of other.axes) each.from[axis] = other.from![axis]
      }
      for (const other of this.tweens) {
        if (other !== each && other.from && other.args.dot === each.args.dot)
          other.axes = other.axes.filter((axis) => !each.axes.includes(axis))
      }
    }
    for (const each of moving) {
      const { id, args, age, from, axes } = each
      if (!from || axes.length === 0) continue
      const time = (((age - args.delay - 1) % (args.ticks * (args.yoyo ? 2 : 1))) + 1) / args.ticks
      const way = ease(args.ease, time > 1 ? 2 - time : time)
      for (const axis of axes) {
        const to = args.to[axis]! + (args.relative ? from[axis] : 0)
        this.dots[args.dot]![axis] = time === 1 ? to : from[axis] + (to - from[axis]) * way
      }
      if (age < lengthOf(args)) continue
      this.heard.push(`tween ${id}`)
      each.axes = []
    }
    this.tweens = this.tweens.filter(({ axes }) => axes.length > 0)
  }

  step() {
    const runs = ({ whileFrozen }: { whileFrozen: boolean }) => whileFrozen || !this.isFrozen
    this.move(this.tweens.filter(runs), (_, age) => age + 1)
    for (const { turns } of this.others.filter(runs)) turns.next()
  }
}

const lengthOf = ({ delay, ticks, yoyo, repeat }: Args) => delay + ticks * (yoyo ? 2 : 1) * (repeat + 1)

function optionsOf({ ticks, delay, repeat, yoyo, relative, ease }: Args) {
  return { duration: ticks / RATE, delay: delay / RATE, repeat, yoyo, relative, ease }
}

function act(world: World, action: Action, nextId: number) {
  if (action.kind === 'tween') {
    const { args, whileFrozen } = action
    tween(world, args.dot + 1, Dot, { at: args.to }, { ...optionsOf(args), whileFrozen })
  } else if (action.kind === 'sequence') {
    const toStep = (step: Args | number) =>
      typeof step === 'number'
        ? Step.wait(step / RATE)
        : Step.tween(step.dot + 1, Dot, { at: step.to }, optionsOf(step))
    playSequence(world, action.steps.map(toStep), { whileFrozen: action.whileFrozen })
  } else if (action.kind === 'timer') {
    world.emit(
      Ping,
      { n: nextId },
      { delay: action.ticks / RATE, repeat: action.repeat, whileFrozen: action.whileFrozen },
    )
  } else if (action.kind === 'freeze') world.resource(Freeze).active = action.active
  else if (action.kind === 'remove') world.destroy(action.dot + 1)
  else if (action.kind === 'cancel') world.cancel(action.id)
  else skipToEnd(world, action.id)
}

function newWorld(heard: string[] = []) {
  const world = createWorld({ capacity: 4, tickRate: RATE })
  world.on(Ping, ({ n }) => heard.push(`ping ${n}`))
  world.on(TweenFinish, ({ id }) => heard.push(`tween ${id}`))
  world.on(SequenceFinish, ({ id }) => heard.push(`sequence ${id}`))
  world.spawn(Dot)
  world.spawn(Dot)
  return world
}

test('they agree with the slow version, in a world that moves to a fresh one in every third tick', () => {
  const property = fc.property(scripts, (script) => {
    const slow = new SlowWorld()
    const heard: string[] = []
    let world = newWorld(heard)
    for (let tick = 0; tick < TICKS; tick++) {
      for (const { action } of script.filter((entry) => entry.tick === tick)) {
        // The slow version skips only tweens.
        if (action.kind === 'skip' && slow.others.some(({ id }) => id === action.id)) continue
        act(world, action, slow.lastId + 1)
        slow.do(action)
      }
      if (tick % 3 === 0) {
        const saved = world.snapshot()
        world = newWorld(heard)
        world.restore(saved)
      }
      world.step()
      slow.step()
      const dots = [1, 2].map((entity) => world.tryGet(entity, Dot)).map((dot) => dot && { ...dot.at })
      expect([dots, heard.splice(0).sort()]).toEqual([slow.dots, slow.heard.splice(0).sort()])
    }
  })
  fc.assert(property, { seed: 19, numRuns: 120 })
})

test('started by systems, they are replayed, rewound and rolled back to the same hashes', () => {
  const property = fc.property(scripts, fc.nat(TICKS - 1), (script, back) => {
    function scripted() {
      const world = newWorld()
      // Some act ahead of the tweens' own system, and some after it.
      for (const [side, order] of [{ before: 'playset/tweens' }, { phase: 'late' as const }].entries()) {
        const due = () => script.filter(({ tick }, i) => tick === world.tick && i % 2 === side)
        world.addSystem(() => due().forEach(({ action }) => act(world, action, 0)), { name: `act ${side}`, ...order })
      }
      return world
    }
    const hashesOf = (world: World, ticks: number) => Array.from({ length: ticks }, () => (world.step(), world.hash()))
    const world = scripted()
    const history = keepHistory(world)
    const recording = record(world)
    const hashes = hashesOf(world, TICKS)
    const other = scripted()
    replay(other, recording.stop())
    expect(hashesOf(other, TICKS)).toEqual(hashes)
    void history.seek(back)
    const fresh = scripted()
    fresh.restore(world.snapshot())
    for (const each of [world, fresh]) expect(hashesOf(each, TICKS - back)).toEqual(hashes.slice(back))
  })
  fc.assert(property, { seed: 19, numRuns: 30 })
})
