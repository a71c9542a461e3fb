import fc from 'fast-check'
import { createWorld, defineComponent, f32, Transform, vec2, type Changes } from 'playset/core'
import { expect, test } from 'vitest'

import { readRow } from '../../src/kernel/ecs/table.js'
import { internalsOf } from '../../src/kernel/world/world.js'

const Data = defineComponent('Data', { n: 0, small: f32(), text: '', at: vec2() })
const Marked = defineComponent('Marked')
const KINDS = ['spawn', 'destroy', 'add', 'remove', 'mark', 'unmark', 'set', 'view', 'each', 'columns', 'held'] as const

const write = fc.record({ kind: fc.constantFrom(...KINDS), who: fc.nat(9), value: fc.constantFrom(0, 1, 2, NaN) })
const round = fc.record({ inTick: fc.boolean(), writes: fc.array(write, { maxLength: 6 }) })

test('a reader gets every row that differs, and none that nothing touched', () => {
  const property = fc.property(fc.array(round, { maxLength: 30, size: 'max' }), fc.nat(5), (rounds, readerJoinsAt) => {
    const world = internalsOf(createWorld({ capacity: 256 }))
    const store = world.registry.store(Data)
    const marked = world.query(Data, Marked)
    for (let i = 0; i < 4; i++) world.spawn(Data, Marked)
    const held = marked.columns(Data).at
    const rows = () =>
      world.entities.at.map((e, row) => (store.has(row) ? JSON.stringify([e, readRow(store.table, row)]) : ''))
    const touched = new Set<number>()
    let reader: Changes | undefined

    const apply = ({ kind, who, value }: (typeof rounds)[0]['writes'][0]) => {
      const { entities } = world.query()
      const entity = kind === 'spawn' || !entities.length ? world.spawn(Data) : entities[who % entities.length]
      const row = world.entities.indexOf(entity)
      touched.add(row)
      if (kind === 'destroy') world.destroy(entity)
      if (kind === 'add' || kind === 'mark') world.add(entity, kind === 'add' ? Data : Marked)
      if (kind === 'remove' || kind === 'unmark') world.remove(entity, kind === 'remove' ? Data : Marked)
      if (!world.has(entity, Data)) return
      if (kind === 'set') world.set(entity, Data, { at: [value], text: `${value}` })
      if (kind === 'view') world.get(entity, Data).at.x = value
      if (kind === 'each') world.query(Data).each((e, data) => e === entity && (data.small = value))
      if (!world.has(entity, Marked)) return
      if (kind === 'held') held.x[row] = value
      if (kind === 'columns' && who % 2) marked.columns(Data).small[row] = value
      else if (kind === 'columns') marked.columns(Data).text[row] = `${value}`
    }

    for (const [i, { inTick, writes }] of rounds.entries()) {
      if (i === readerJoinsAt) {
        reader = world.changes(Data)
        expect([...reader.take()]).toEqual([...world.query(Data).indices])
      }
      const before = rows()
      touched.clear()
      const stop = world.addSystem(() => writes.forEach(apply))
      if (inTick) world.step()
      else writes.forEach(apply)
      stop()
      if (!reader) continue
      const reported = [...reader.take()]
      const differing = rows().flatMap((now, row) => (now === (before[row] ?? '') ? [] : [row]))
      expect(differing.filter((row) => !reported.includes(row))).toEqual([])
      expect(reported.filter((row) => !touched.has(row))).toEqual([])
    }
  })
  fc.assert(property, { seed: 2, numRuns: 300 })
})

test('columns that a system took once are still compared in later ticks', () => {
  const world = createWorld({ capacity: 8 })
  world.spawn()
  let x: Float64Array | undefined
  world.addSystem(() => {
    x ??= world.query(Transform).columns(Transform).position.x
    if (world.tick === 3) x[0]++
  })
  world.step(2)
  const { revision } = world
  world.step()
  expect(world.revision).toBe(revision)
  world.step()
  expect(world.revision).toBeGreaterThan(revision)
})
