import fc from 'fast-check'
import { defineComponent, Entity, Transform, type World } from 'playset'
import { renderGame } from 'playset/testing'
import { Activity, StrictMode } from 'react'
import { expect, test } from 'vitest'
import { forbidConsoleErrors } from '../testing/harness.js'

forbidConsoleErrors()

const Health = defineComponent('Health', { hp: 100 })

interface Node {
  key: string
  /** `null` for no tag, `undefined` for a tag with no prop. */
  hp: number | null | undefined
  tagFirst: boolean
  hidden: boolean
  children: Node[]
}

const nodes = (depth: number): fc.Arbitrary<Node[]> =>
  fc.uniqueArray(
    fc.record({
      key: fc.constantFrom('a', 'b', 'c'),
      hp: fc.constantFrom(null, undefined, 1, 2),
      tagFirst: fc.boolean(),
      hidden: fc.boolean(),
      children: depth > 0 ? nodes(depth - 1) : fc.constant([]),
    }),
    { selector: ({ key }) => key },
  )

const draw = (list: Node[], path = '') =>
  list.map(({ key, hp, tagFirst, hidden, children }) => {
    const tag = hp !== null && <Health key="tag" hp={hp} />
    const inner = draw(children, path + key)
    return (
      <Activity key={key} mode={hidden ? 'hidden' : 'visible'}>
        <Entity name={path + key}>{tagFirst ? [tag, ...inner] : [...inner, tag]}</Entity>
      </Activity>
    )
  })

/** By name. `hp` is what the world should hold, and `prop` what the JSX last said. */
type Model = Map<string, { prop: Node['hp']; hp: number | undefined; isDestroyed: boolean }>

function commit(before: Model, list: Node[], path = '', after: Model = new Map()): Model {
  for (const { key, hp: prop, children } of list) {
    const { prop: oldProp, hp: oldHp, isDestroyed } = before.get(path + key) ?? { prop: null }
    let hp = oldHp
    if (prop === null) hp = undefined
    else if (oldProp === null || (prop !== oldProp && oldHp !== undefined)) hp = prop ?? 100
    after.set(path + key, { prop, hp, isDestroyed: isDestroyed ?? false })
    if (!isDestroyed) commit(before, children, path + key, after)
  }
  return after
}

const living = (model: Model) => [...model].filter(([, { isDestroyed }]) => !isDestroyed)

function meddle(world: World, model: Model, action: string, pick: number) {
  const [name, state] = living(model)[pick % living(model).length] ?? []
  if (!state) return
  const entity = world.find(name)!
  if (action === 'destroy') {
    world.destroy(entity)
    for (const [other, theirs] of model) theirs.isDestroyed ||= other.startsWith(name)
  } else if (action === 'remove') {
    world.remove(entity, Health)
    state.hp = undefined
  } else if (state.hp !== undefined) {
    world.set(entity, Health, { hp: (state.hp += 10) })
  }
}

test('random JSX edits, between writes by the world, end as a naive model says', async () => {
  const edit = fc.tuple(nodes(2), fc.constantFrom('write', 'write', 'remove', 'destroy'), fc.nat())
  const property = fc.asyncProperty(fc.array(edit, { minLength: 3, maxLength: 10 }), async (edits) => {
    const game = await renderGame(null, { capacity: 256 })
    const { world } = game
    let model: Model = new Map()
    for (const [tree, action, pick] of edits) {
      await game.rerender(<StrictMode>{draw(tree)}</StrictMode>)
      model = commit(model, tree)
      meddle(world, model, action, pick)
      await game.step()
      const actual = world.query(Transform).entities.map((entity) => {
        const parent = world.nameOf(world.parent(entity) ?? 0) ?? ''
        return `${world.nameOf(entity)} in ${parent}: ${world.tryGet(entity, Health)?.hp}`
      })
      const expected = living(model).map(([name, { hp }]) => `${name} in ${name.slice(0, -1)}: ${hp}`)
      expect(actual.toSorted()).toEqual(expected.toSorted())
    }
    await game.unmount()
  })
  await fc.assert(property, { seed: 7, numRuns: 25 })
})
