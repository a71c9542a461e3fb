// A tick's input as the named values of a replay file. The tracks are:
//
//   `@` and a name          `[x, y, buttons]` of an action or control: 1 is held, 2 pressed, 4 released
//   `pointer`, `motion`     `[x, y]` and `[dx, dy, wheel]`
//   `lock`, `yaw`           `[0]` or `[1]`, and the view's direction as `[steps]` of π / 8192
//   `picks`                 a list of `[kind, target, drawn, [x, y, z], part]`
//   `eye`, `axes`, `lens`   the camera's position; its right, up and back; width, height, near, far, projection
//   `place`                 `[entity, name, [x, y, width, height], isClear]` of that camera; with none it fills the picture
//   `eye 1`, `axes 1`, ...  the same four for each further camera on screen, counted from 1

import type { Vec3 } from '../../kernel/ecs/fields.js'
import { YAW_STEP } from '../../kernel/input/devices.js'
import {
  PICK_KINDS,
  type CameraPlace,
  type ControlSample,
  type PointerPick,
  type ScreenSample,
  type TickInput,
} from '../../kernel/input/tick-input.js'
import { vectorAt } from '../../kernel/scene/vectors.js'
import { decodeSample, encodeSample, type SampleTuple } from '../saves/save-file.js'
import type { WholeTickInput } from './tick-input.js'
import type { Values } from './tracks.js'

type SavedPick = [kind: PointerPick['kind'], target: number, drawn: number, point: number[], part: string]

type SavedPlace = [entity: number, name: string, viewport: number[], isClear: number]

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
  if (screen) [screen, ...(screen.others ?? [])].forEach((sample, i) => writeCamera(sample, suffixOf(i), values))
  return values
}

const suffixOf = (camera: number): string => (camera === 0 ? '' : ` ${camera}`)

function writeCamera(sample: ScreenSample, suffix: string, values: Values): void {
  values.set(`eye${suffix}`, fromVector(sample.position))
  values.set(`axes${suffix}`, [sample.right, sample.up, sample.back].flatMap(fromVector))
  values.set(`lens${suffix}`, [sample.width, sample.height, sample.near, sample.far, ...sample.projection])
  if (!sample.place) return
  const { entity, name, viewport, isClear } = sample.place
  const place: SavedPlace = [entity, name, [viewport.x, viewport.y, viewport.width, viewport.height], +isClear]
  values.set(`place${suffix}`, place)
}

export function valuesToInput(values: Values): TickInput {
  const numbers = (name: string): number[] => numbersOf(values, name)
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
    picks: picks.map(([kind, target, drawn, point, part]) => ({
      kind,
      target,
      drawn,
      point: vectorAt(point, 0),
      part,
    })),
    screen: values.has('lens') ? readScreen(values) : undefined,
  }
}

function numbersOf(values: Values, name: string, suffix: string = ''): number[] {
  return (values.get(name + suffix) as number[]) ?? Array(LENGTHS.get(name)).fill(0)
}

function readScreen(values: Values): ScreenSample {
  const screen = readCamera(values, '')
  if (!screen.place) return screen
  screen.others = []
  for (let i = 1; values.has(`place${suffixOf(i)}`); i++) screen.others.push(readCamera(values, suffixOf(i)))
  return screen
}

function readCamera(values: Values, suffix: string): ScreenSample {
  const [width, height, near, far, ...projection] = numbersOf(values, 'lens', suffix)
  const [right, up, back] = [0, 3, 6].map((at) => vectorAt(numbersOf(values, 'axes', suffix), at))
  const position = vectorAt(numbersOf(values, 'eye', suffix), 0)
  const place = values.get(`place${suffix}`) as SavedPlace | undefined
  return { width, height, position, right, up, back, near, far, projection, ...(place && { place: toPlace(place) }) }
}

function toPlace([entity, name, [x, y, width, height], isClear]: SavedPlace): CameraPlace {
  return { entity, name, viewport: { x, y, width, height }, isClear: isClear !== 0 }
}

/** Whether a value from a file fits the track of that name. */
export function isInputValue(name: string, value: unknown): boolean {
  if (value === null) return true
  if (name === 'picks') return Array.isArray(value) && value.every(isPick)
  if (name.startsWith(CHANNEL)) return areNumbers(value, 3)
  const kind = name.replace(/^(eye|axes|lens|place) \d+$/, '$1')
  if (kind === 'place') return Array.isArray(value) && isPlace(value as SavedPlace)
  return areNumbers(value, LENGTHS.get(kind))
}

function isPlace([entity, name, viewport, isClear]: SavedPlace): boolean {
  return (
    Number.isSafeInteger(entity) && typeof name === 'string' && areNumbers(viewport, 4) && typeof isClear === 'number'
  )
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
