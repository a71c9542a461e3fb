// What the `blends` and `events` of an `Animator` accept. Each function completes an error's "Give ...".

import type { FieldRule } from '../../kernel/ecs/fields.js'

const MAX_BLENDED_CLIPS = 32

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

function unmetByBlends(blends: unknown): string | undefined {
  const example = 'blends by name, as in { move: { Idle: 0, Walk: 2, Run: 6 } }'
  if (!isRecord(blends)) return example
  for (const [name, points] of Object.entries(blends)) {
    if (!isRecord(points)) return example
    const entries = Object.entries(points)
    if (entries.length === 0 || entries.length > MAX_BLENDED_CLIPS) return `"${name}" 1 to ${MAX_BLENDED_CLIPS} clips`
    const taken = new Set<string>()
    for (const [clip, point] of entries) {
      const pair: unknown[] = Array.isArray(point) ? point : [point, 0]
      if (pair.length !== 2 || !pair.every(Number.isFinite)) return `"${clip}" in "${name}" a number, or [x, y]`
      if (taken.has(pair.join())) return `"${clip}" in "${name}" a place of its own`
      taken.add(pair.join())
    }
  }
  return undefined
}

function unmetByEvents(events: unknown): string | undefined {
  const example = 'times by clip and event, as in { Attack: { hit: 0.4 }, Run: { step: [0.1, 0.5] } }'
  if (!isRecord(events)) return example
  for (const [clip, byName] of Object.entries(events)) {
    if (!isRecord(byName)) return example
    for (const [name, times] of Object.entries(byName)) {
      const areSeconds = [times].flat().every((time) => Number.isFinite(time) && (time as number) >= 0)
      if (!areSeconds) return `"${name}" in "${clip}" a time of 0 seconds or more, or a list of them`
    }
  }
  return undefined
}

function ruleOf(unmetBy: (value: unknown) => string | undefined): FieldRule {
  return { accepts: (value) => unmetBy(value) === undefined, expectation: (value) => unmetBy(value)! }
}

export const blendsRule = /* @__PURE__ */ ruleOf(unmetByBlends)
export const eventsRule = /* @__PURE__ */ ruleOf(unmetByEvents)
