import fc from 'fast-check'
import { InstanceBuffer } from 'playset/extend'
import { expect, test } from 'vitest'

const SLOTS = 200
const slot = fc.nat(SLOTS - 1)
const write = fc.record({ start: slot, length: fc.option(fc.nat(20), { freq: 2 }) })
const frame = fc.record({ writes: fc.array(write, { maxLength: 90, size: 'max' }), isDrawn: fc.boolean() })

test.each(['attribute', 'slice'])(
  'through its %s, all that was written is uploaded, also after undrawn frames',
  (kind) => {
    fc.assert(
      fc.property(fc.array(frame, { maxLength: 8 }), (frames) => {
        const buffer = new InstanceBuffer(2, SLOTS)
        const target = kind === 'slice' ? buffer.slice(0, 1).data : buffer.attribute
        const uploaded = new Float32Array(SLOTS * 2)
        let value = 0
        for (const { writes, isDrawn } of frames) {
          for (const { start, length } of writes) {
            const end = Math.min(SLOTS, start + (length ?? 1))
            buffer.array.fill(++value, start * 2, end * 2)
            if (length === null) buffer.noteWritten(start)
            else buffer.noteWrittenRange(start, end)
          }
          buffer.flush()
          expect(target.updateRanges.length).toBeLessThanOrEqual(33)
          if (!isDrawn) continue
          for (const { start, count } of target.updateRanges) {
            expect(count).toBeGreaterThan(0)
            uploaded.set(buffer.array.subarray(start, start + count), start)
          }
          target.clearUpdateRanges()
          expect(uploaded).toEqual(buffer.array)
        }
      }),
      { seed: 3, numRuns: 100 },
    )
  },
)

test('nothing before the first written slot is uploaded', () => {
  const buffer = new InstanceBuffer(2, SLOTS)
  buffer.noteWrittenRange(50, 60)
  buffer.noteWritten(60)
  buffer.noteWritten(100)
  buffer.flush()
  expect(buffer.attribute.updateRanges).toEqual([
    { start: 100, count: 22 },
    { start: 200, count: 2 },
  ])
  buffer.attribute.clearUpdateRanges()
  for (let at = 100; at < SLOTS; at += 2) buffer.noteWritten(at)
  buffer.flush()
  expect(buffer.attribute.updateRanges).toEqual([{ start: 200, count: 198 }])
})

test('slices share one buffer, start at their first slot, and follow growth when asked for again', () => {
  const buffer = new InstanceBuffer(3, 2)
  buffer.array.set([1, 2, 3, 4, 5, 6])
  expect(buffer.slice(0, 1).data).toBe(buffer.slice(1, 2).data)
  buffer.grow(4)
  const slice = buffer.slice(1, 2, 1)
  expect([slice.getX(0), slice.getY(0)]).toEqual([5, 6])
  expect(slice.array).toBe(buffer.array)
})
