// A tick's input as the named values of a replay file. The tracks are:
//
//   `@` and a name          `[x, y, buttons]` of an action or control: 1 is held, 2 pressed, 4 released
//   `pointer`, `motion`     `[x, y]` and `[dx, dy, wheel]`
//   `lock`, `yaw`           `[0]` or `[1]`, and the view's direction as `[steps]` of π / 8192
//   `picks`                 a list of `[kind, target, drawn, [x, y, z], part]`
//   `eye`, `axes`, `lens`   the camera's position; its right, up and back; width, height, near, far, projection

import type { Vec3 } from '../../kernel/ecs/fields.js'
import { YAW_STEP } from '../../kernel/input/devices.js'
import {
  PICK_KINDS,
  type ControlSample,
  type PointerPick,
  type ScreenSample,
  type TickInput,
} from '../../kernel/input/tick-input.js'
import { decodeSample, encodeSample, type SampleTuple } from '../saves/save-file.js'
import type { WholeTickInput } from './tick-input.js'
import type { Values } from './tracks.js'

type SavedPick = [kind: PointerPick['kind'], target: number, drawn: number, point: number[], part: string]

/** Comes before the name of an action or control. */
const CHANNEL = '@'

/** How many numbers each of the other tracks has, apart from picks. */
const LENGTHS = /* @__PURE__ */ new Map([
  ['pointer', 2],
  ['motion', 3],
  ['lock', 1],
  ['yaw', 1],
  ['eye', 3],
  ['axes', 9],
  ['lens', 20],
])

const fromVector = ({ x, y, z }: Readonly<Vec3>): number[] => [x, y, z]
const toVector = (numbers: number[], at: number = 0): Vec3 => ({
  x: numbers[at],
  y: numbers[at + 1],
  z: numbers[at + 2],
})

export function inputToValues({ controls, pointer, picks, screen }: WholeTickInput): Values {
  const values: Values = new Map(controls.map((sample) => [CHANNEL + sample.name, encodeSample(sample)]))
  values.set('pointer', [pointer.x, pointer.y])
  values.set('motion', [pointer.dx, pointer.dy, pointer.wheel])
  values.set('lock', [+pointer.locked])
  values.set('yaw', [Math.round(pointer.yaw / YAW_STEP)])
  values.set(
    'picks',
    picks.map(({ kind, target, drawn, point, part }): SavedPick => [kind, target, drawn, fromVector(point), part]),
  )
  if (screen) {
    values.set('eye', fromVector(screen.position))
    values.set('axes', [screen.right, screen.up, screen.back].flatMap(fromVector))
    values.set('lens', [screen.width, screen.height, screen.near, screen.far, ...screen.projection])
  }
  return values
}

export function valuesToInput(values: Values): TickInput {
  const numbers = (name: string): number[] => (values.get(name) as number[]) ?? Array(LENGTHS.get(name)).fill(0)
  const controls: ControlSample[] = []
  for (const [name, reading] of values) {
    if (name.startsWith(CHANNEL)) controls.push(decodeSample(name.slice(1), reading as SampleTuple))
  }
  const [x, y] = numbers('pointer')
  const [dx, dy, wheel] = numbers('motion')
  const picks = (values.get('picks') ?? []) as SavedPick[]
  return {
    controls,
    pointer: { x, y, dx, dy, wheel, locked: numbers('lock')[0] !== 0, yaw: numbers('yaw')[0] * YAW_STEP },
    picks: picks.map(([kind, target, drawn, point, part]) => ({ kind, target, drawn, point: toVector(point), part })),
    screen: values.has('lens') ? toScreen(numbers('eye'), numbers('axes'), numbers('lens')) : undefined,
  }
}

function toScreen(eye: number[], axes: number[], [width, height, near, far, ...projection]: number[]): ScreenSample {
  const [right, up, back] = [0, 3, 6].map((at) => toVector(axes, at))
  return { width, height, position: toVector(eye), right, up, back, near, far, projection }
}

/** Whether a value from a file fits the track of that name. */
export function isInputValue(name: string, value: unknown): boolean {
  if (value === null) return true
  if (name === 'picks') return Array.isArray(value) && value.every(isPick)
  return areNumbers(value, name.startsWith(CHANNEL) ? 3 : LENGTHS.get(name))
}

function isPick([kind, target, drawn, point, part]: SavedPick): boolean {
  return (
    PICK_KINDS.includes(kind) &&
    [target, drawn].every(Number.isSafeInteger) &&
    areNumbers(point, 3) &&
    typeof part === 'string'
  )
}

function areNumbers(value: unknown, length: number | undefined): boolean {
  return Array.isArray(value) && value.length === length && value.every((item) => typeof item === 'number')
}
