import fc from 'fast-check'
import { createWorld, defineComponent, type Entity, type World } from 'playset/core'
import { describe, expect, test } from 'vitest'
import { internalsOf } from '#core/kernel/world/world.js'
import { EntityRows } from '../../src/devtools/entity-rows.js'
import { Selection } from '../../src/devtools/selection.js'

const Health = defineComponent('Health', { hp: 1 })

const rowsOf = (world: World) => new EntityRows(internalsOf(world))

function listed(rows: EntityRows) {
  rows.update()
  return Array.from({ length: rows.count }, (_, row) => [rows.entityAt(row), rows.depthAt(row)])
}

describe('the entity tree', () => {
  test('equals a recursive walk after any spawning, destroying, reparenting and folding', () => {
    const step = fc.tuple(
      fc.constantFrom('root', 'child', 'child', 'destroy', 'lift', 'open', 'open', 'close'),
      fc.nat(),
    )
    fc.assert(
      fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
        const world = createWorld({ capacity: 128 })
        const rows = rowsOf(world)
        const alive = () => internalsOf(world).entities.at.filter(Boolean)
        const open = new Set<Entity>()
        const walk = (entity: Entity, depth: number): number[][] => [
          [entity, depth],
          ...(open.has(entity) ? world.children(entity).flatMap((child) => walk(child, depth + 1)) : []),
        ]
        for (const [action, pick] of steps) {
          const entity = alive()[pick % alive().length]
          if (action === 'root' || !entity) world.spawn()
          else if (action === 'child') world.spawnChild(entity)
          else if (action === 'destroy') world.destroy(entity)
          else if (action === 'lift') world.reparent(entity)
          else {
            rows.setOpen(entity, action === 'open')
            open[action === 'open' ? 'add' : 'delete'](entity)
          }
          expect(listed(rows)).toEqual(alive().flatMap((each) => (world.parent(each) ? [] : walk(each, 0))))
        }
      }),
      { seed: 1, numRuns: 60 },
    )
  })

  test('reveals the end of a chain 100,000 deep', () => {
    const world = createWorld()
    let last = world.spawn()
    for (let i = 1; i < 100_000; i++) last = world.spawnChild(last)
    const rows = rowsOf(world)
    rows.update()
    expect([rows.count, rows.rowOf(last)]).toEqual([1, -1])
    rows.reveal(last)
    rows.update()
    expect([rows.count, rows.rowOf(last), rows.depthAt(99_999)]).toEqual([100_000, 99_999, 99_999])
  })

  test.each([
    ['HERO', [1]],
    ['2', [2, 3]],
    ['#2', [2]],
    ['foes', [2, 3]],
    ['health', [1, 3]],
    [' foes  health ', [3]],
    ['(2', [3]],
    ['.*', []],
    ['playset', []],
  ])('a search for "%s" finds %j, folded or not', (search, found) => {
    const world = createWorld()
    const [hero, bat] = [world.spawn(Health), world.spawn()]
    const orc = world.spawnChild(bat, Health)
    world.setName(hero, 'Hero')
    world.setName(orc, 'orc (2)')
    for (const foe of [bat, orc]) world.addToGroup(foe, 'foes')
    const rows = rowsOf(world)
    rows.search = search
    expect(listed(rows).map(([entity]) => entity)).toEqual(found)
  })
})

test('a selected entity that dies is deselected, also when another takes its row', () => {
  const world = createWorld()
  const selection = new Selection(world)
  const entity = world.spawn()
  selection.select(entity)
  expect(selection.entity).toBe(entity)
  world.destroy(entity)
  world.spawn()
  expect(selection.entity).toBeUndefined()
})
