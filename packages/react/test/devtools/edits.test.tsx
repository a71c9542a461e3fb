import { defineComponent, defineEvent, Each, Entity, entityRef, object, Scene, Transform, type World } from 'playset'
import { renderGame } from 'playset/testing'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createWorld } from '#core'
import { storesAt } from '#core/kernel/ecs/registry.js'
import { readRow } from '#core/kernel/ecs/table.js'
import { internalsOf } from '#core/kernel/world/world.js'
import { Editor } from '../../src/devtools/edit/editor.js'
import { addComponent, removeComponent, rename, reparent, setField } from '../../src/devtools/edit/edits.js'
import { MAX_STEPS } from '../../src/devtools/edit/history.js'
import { Selection } from '../../src/devtools/selection.js'

const Poked = defineEvent('Poked', { entity: entityRef() })
const Stats = defineComponent(
  'Stats',
  { hp: 10, friend: entityRef(), loot: object<string[]>([]) },
  { listeners: { onPoked: Poked } },
)
const Boss = defineComponent('Boss', {}, { requires: [Stats] })

function editorOf(game: World = createWorld()) {
  const world = internalsOf(game)
  const editor = new Editor(world, new Selection(world), true)
  const on = (entity: Entity) => (editor.selection.select(entity), editor)
  const setHp = (entity: Entity, hp: number) =>
    editor.record(setField(world, world.registry.store(Stats), entity, 'hp', hp))
  return { world, editor, on, setHp }
}

test('any run of edits is undone and redone through the same states', () => {
  const edit = fc.tuple(fc.nat(7), fc.nat(), fc.nat())
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 25 }), (edits) => {
      const { world, editor, on, setHp } = editorOf()
      const root = world.spawn([Transform, { position: [1, 2, 3], rotation: [0, 4, 0], scale: 2 }])
      world.spawnChild(root, [Stats, { friend: root }])
      world.spawnChild(root, Boss)
      const living = () => world.entities.at.filter(Boolean).toSorted((a, b) => a - b)
      const state = () =>
        JSON.stringify(
          living().map((entity) => [
            [entity, world.nameOf(entity), world.children(entity)],
            storesAt(world.registry, world.entities.indexOf(entity)).map(({ table }) =>
              readRow(table, world.entities.indexOf(entity)),
            ),
          ]),
          (_, value) => (typeof value === 'number' ? Math.round(value * 1e6) : value),
        )
      const states = [state()]
      for (const [kind, a, b] of edits) {
        const [entity, other] = [a, b].map((n) => living()[n % living().length])
        editor.history.endGesture()
        if (kind === 0 || !entity) editor.addEntity([a % 5, 0, 0])
        else if (kind === 1) on(entity).deleteSelected()
        else if (kind === 2) on(entity).duplicateSelected()
        else if (kind === 3) editor.attempt(() => reparent(world, entity, other))
        else if (kind === 4) editor.attempt(() => rename(world, entity, `n${b % 3}`))
        else if (!world.has(entity, Stats)) editor.attempt(() => addComponent(world, entity, b % 2 ? Boss : Stats))
        else if (kind === 5) editor.attempt(() => removeComponent(world, entity, world.registry.store(Stats)))
        else setHp(entity, b)
        if (editor.history.done.length === states.length) states.push(state())
        else expect(state()).toBe(states.at(-1))
      }
      for (const expected of states.toReversed().slice(1)) expect((editor.undo(), state())).toBe(expected)
      for (const expected of states.slice(1)) expect((editor.redo(), state())).toBe(expected)
    }),
    { seed: 6, numRuns: 100 },
  )
})

test('a deleted entity comes back under its number, however many were spawned meanwhile', () => {
  const { world, editor, on } = editorOf()
  const hero = world.spawn([Stats, { hp: 3 }])
  on(hero).deleteSelected()
  for (let i = 0; i < 1023; i++) world.destroy(world.spawn())
  const later = [world.spawn(), world.spawn()]
  editor.undo()
  expect(world.get(hero, Stats).hp).toBe(3)
  expect(later.map((entity) => world.isAlive(entity))).toEqual([true, true])
  expect(world.spawn()).toBe(later[1] + 1)
})

test('a duplicate refers to its own parts, shares no data that can change, and has what a hook spawns once', () => {
  const Tank = defineComponent(
    'Tank',
    {},
    { requires: [Stats], onAdd: ({ world, entity }) => world.set(entity, Stats, { friend: world.spawnChild(entity) }) },
  )
  const { world, editor, on } = editorOf()
  const tank = world.spawn(Tank, [Stats, { loot: ['gold'] }])
  world.setName(tank, 'tank')
  on(tank).duplicateSelected()
  const copy = editor.selection.entity!
  expect(world.nameOf(copy)).toBe('tank 2')
  expect(world.children(copy)).toEqual([world.get(copy, Stats).friend])
  expect(world.get(copy, Stats).loot).toEqual(['gold'])
  expect(Object.isFrozen(world.get(copy, Stats).loot)).toBe(true)
})

test('refusals say why, and change nothing', () => {
  const { world, editor, on } = editorOf(createWorld({ capacity: 3 }))
  const boss = world.spawn(Boss)
  const child = world.spawnChild(boss)
  editor.attempt(() => reparent(world, boss, child))
  expect(editor.notice).toContain('its own ancestor')
  editor.attempt(() => removeComponent(world, boss, world.registry.store(Stats)))
  expect(editor.notice).toContain('Boss requires Stats')
  on(boss).duplicateSelected()
  expect(editor.notice).toContain('no room')
  expect([editor.history.done.length, world.registry.base.count]).toEqual([0, 2])
})

test('the history is bounded, joins a gesture, and skips what the game destroyed', () => {
  const { world, editor, setHp } = editorOf()
  const [a, b] = [world.spawn(Stats), world.spawn(Stats)]
  for (let hp = 0; hp < MAX_STEPS + 50; hp++) {
    editor.history.endGesture()
    setHp(a, hp)
  }
  expect(editor.history.done).toHaveLength(MAX_STEPS)
  for (const hp of [1, 2, 3]) setHp(b, hp)
  editor.undo()
  expect(world.get(b, Stats).hp).toBe(10)
  editor.redo()
  world.destroy(b)
  editor.undo()
  expect(editor.notice).toContain('Skipped "Stats.hp"')
  expect(world.get(a, Stats).hp).toBe(MAX_STEPS + 48)
})

describe('declared entities', () => {
  test('keep their updates, listeners and props through a delete and its undo', async () => {
    const heard: string[] = []
    const scene = (hp: number) => (
      <>
        <Entity name="hero" onUpdate={() => heard.push('update')} onDestroy={() => heard.push('destroy')}>
          <Stats hp={hp} onPoked={() => heard.push('poked')} />
        </Entity>
        <Each of={[Stats]}>{() => <Entity name="bar" />}</Each>
      </>
    )
    const game = await renderGame(scene(1))
    const { world, editor, on } = editorOf(game.world)
    const hero = world.find('hero')!
    on(hero).deleteSelected()
    world.spawn()
    world.step()
    expect([heard, world.find('hero'), world.find('bar')]).toEqual([[], undefined, undefined])

    editor.undo()
    world.emit(Poked, { entity: hero })
    world.step()
    expect(heard.toSorted()).toEqual(['poked', 'update'])
    expect(world.children(hero)).toEqual([world.find('bar')])
    await game.rerender(scene(2))
    expect(world.get(hero, Stats).hp).toBe(2)
    world.destroy(hero)
    world.step()
    expect(heard.at(-1)).toBe('destroy')
    await game.unmount()
  })

  test('do not come back once their JSX has unmounted', async () => {
    const scene = (hasHat: boolean) => <Entity name="hero">{hasHat && <Entity name="hat" />}</Entity>
    const game = await renderGame(scene(true))
    const { world, editor, on } = editorOf(game.world)
    const hero = world.find('hero')!
    on(hero).deleteSelected()
    await game.rerender(scene(false))
    editor.undo()
    expect([world.find('hero'), world.find('hat')]).toEqual([hero, undefined])
    await game.unmount()
  })

  test('do not come back into a scene that has restarted', async () => {
    const scene = (run: number) => (
      <Scene key={run}>
        <Entity name="hero" />
      </Scene>
    )
    const game = await renderGame(scene(1))
    const { world, editor, on } = editorOf(game.world)
    on(world.spawn()).deleteSelected()
    on(world.find('hero')!).deleteSelected()
    await game.rerender(scene(2))
    editor.undo()
    expect(editor.notice).toContain('Skipped 2 steps')
    expect(world.registry.base.count).toBe(1)
    await game.unmount()
  })
})
