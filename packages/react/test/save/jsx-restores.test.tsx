import {
  Animator,
  Camera,
  defineComponent,
  defineEvent,
  defineResource,
  Entity,
  entityRef,
  Presentation,
  Scene,
  Transform,
  useEntity,
  useRenderLoop,
  useResource,
  useUpdate,
  useWorld,
  type World,
} from 'playset'
import { Activity, createRef, StrictMode, useEffect, useLayoutEffect, type ReactNode } from 'react'
import type { Object3D } from 'three'
import { expect, test, vi } from 'vitest'
import { Hidden } from '../../src/render/view/hidden.js'
import { start } from './start.js'

const Ring = defineEvent('Ring', { entity: entityRef() })
const Bell = defineComponent('Bell', { rings: 0 }, { listeners: { onRing: Ring } })
const Flow = defineResource('Flow', { attempt: 0, level: 1, first: 0 })
const Score = defineResource('Score', { points: 0 })

function Level({ children }: { children?: ReactNode }) {
  const { attempt, level } = useResource(Flow)
  return (
    <Scene key={`${attempt}/${level}`} resets={[Score]} preload={level > 1 ? [`/level-${level}`] : []}>
      <Entity name={`level ${level}`} />
      {children}
    </Scene>
  )
}

/** Each leaves the entity named "bell" other than it was when saved. */
const upsets = {
  revival: (world: World) => world.destroy(world.find('bell')!),
  restart: (world: World) => world.resource(Flow).attempt++,
}

test.each(Object.entries(upsets))('refs, hooks, listeners and meshes follow a %s, in StrictMode', async (_, upset) => {
  const log: string[] = []
  const [ref, mesh] = [createRef<Entity>(), createRef<Object3D>()]
  let called: Entity | null = null
  const callback = (entity: Entity | null) => void (called = entity)
  function Clapper() {
    const own = useEntity()
    useUpdate(({ entity }) => log.push(`hook ${entity} ${own.current}`))
    return null
  }
  const game = await start(
    <StrictMode>
      <Level>
        <Entity name="bell" ref={ref} onUpdate={({ entity }) => log.push(`prop ${entity}`)}>
          <Bell onRing={({ entity }) => log.push(`ring ${entity}`)} />
          <Clapper />
          <mesh ref={mesh} />
          <Entity name="rope" ref={callback} onUpdate={() => log.push('rope')} />
        </Entity>
      </Level>
    </StrictMode>,
  )
  const { world } = game
  const bell = world.find('bell')!
  async function ring() {
    log.length = 0
    world.emit(Ring, { entity: bell })
    await game.step()
    return [...log]
  }
  world.get(bell, Transform).position.x = 7
  world.resource(Score).points = 5
  const bytes = world.snapshot()
  const expected = await ring()
  expect(expected).toHaveLength(4)
  upset(world)
  await game.step()
  expect(world.isAlive(bell)).toBe(false)

  world.restore(bytes)
  expect([ref.current, called, world.resource(Score).points]).toEqual([bell, world.find('rope'), 5])
  expect(await ring()).toEqual(expected)
  expect([mesh.current!.parent!.visible, mesh.current!.parent!.matrixWorld.elements[12]]).toEqual([true, 7])
})

test('an entity that comes back is hidden if its JSX is', async () => {
  const scene = (mode: 'hidden' | 'visible') => (
    <Activity mode={mode}>
      <Entity name="bell" />
    </Activity>
  )
  const { world, step, rerender } = await start(scene('hidden'))
  const bell = world.find('bell')!
  const bytes = world.snapshot()
  world.destroy(bell)
  await step()
  world.restore(bytes)
  expect(world.has(bell, Hidden)).toBe(true)
  await rerender(scene('visible'))
  expect(world.has(bell, Hidden)).toBe(false)
})

test('entities with an id keep their state in a list that has moved on', async () => {
  const refs = [0, 1, 2, 3, 4].map(() => createRef<Entity>())
  function Bells() {
    const { first } = useResource(Flow)
    return [first, first + 1, first + 2].map((id) => (
      <Entity key={id} id={id} ref={refs[id]}>
        <Bell rings={id} />
      </Entity>
    ))
  }
  const game = await start(<Bells />)
  game.world.resource(Flow).first = 1
  await game.step()
  game.world.get(refs[2].current!, Bell).rings = 20
  const bytes = game.world.snapshot()
  game.world.resource(Flow).first = 2
  await game.step()
  const rings = (world: World) => refs.map(({ current }) => current && world.get(current, Bell).rings)
  game.world.restore(bytes)
  expect(rings(game.world)).toEqual([null, 1, 20, 3, null])
  await game.unmount()
  const { world } = await start(<Bells />)
  world.restore(bytes)
  expect(rings(world)).toEqual([null, 1, 20, 3, null])
})

test('a refused save leaves what is only drawn as it was', async () => {
  const bytes = (await start(<Entity name="stranger" />)).world.snapshot()
  const { world, step } = await start(
    <Level>
      <Entity name="eye">
        <Camera fov={33} />
        <Entity name="glow">
          <Presentation />
          <Animator clip="pulse" />
        </Entity>
      </Entity>
    </Level>,
  )
  const hash = world.hash()
  expect(() => world.restore(bytes)).toThrow(/level that is not mounted.*\/stranger/)
  expect(world.hash()).toBe(hash)
  await step()
  expect(world.get(world.find('eye')!, Camera).fov).toBe(33)
  expect(world.get(world.find('glow')!, Animator).clip).toBe('pulse')
  expect(world.has(world.find('glow')!, Hidden)).toBe(false)
})

async function saveOf(level: number, children?: ReactNode) {
  const { world, step } = await start(<Level>{children}</Level>)
  world.resource(Flow).level = level
  await step(2)
  world.resource(Score).points = level * 10
  return { bytes: world.snapshot(), hash: world.hash() }
}

test.each([
  ['an effect', useEffect],
  ['a layout effect', useLayoutEffect],
  ['useRenderLoop', useRenderLoop],
])('a restore works from %s', async (_, useWhen) => {
  const { bytes, hash } = await saveOf(2)
  const errors = vi.spyOn(console, 'error')
  const saves = [bytes]
  function Continue() {
    const world = useWorld()
    useWhen(() => {
      if (saves.length > 0) world.restore(saves.pop()!)
    })
    return <Level />
  }
  const { world } = await start(<Continue />)
  await world.ready()
  expect([world.hash(), errors.mock.calls]).toEqual([hash, []])
  errors.mockRestore()
})

test('a snapshot works from an effect, and a restore from onDestroy', async () => {
  let bytes: Uint8Array
  function Checkpoint() {
    const world = useWorld()
    useEffect(() => void (bytes = world.snapshot()), [world])
    return <Entity name="hero" onDestroy={() => world.restore(bytes)} />
  }
  const { world, step } = await start(<Checkpoint />)
  const hash = world.hash()
  await step(3)
  world.destroyLater(world.find('hero')!)
  await step()
  await world.ready()
  expect(world.hash()).toBe(hash)
})

test('a restore takes the place of one that waits for loads, unless it is refused', async () => {
  const [first, second, third] = [await saveOf(1), await saveOf(2), await saveOf(3)]
  const foreign = { bytes: (await start(<Entity name="stranger" />)).world.snapshot(), hash: '' }
  for (const [next, expected] of [
    [first, first],
    [third, third],
    [foreign, second],
  ]) {
    const errors: string[] = []
    const { world } = await start(<Level />, { onError: ({ code }) => void errors.push(code) })
    world.restore(second.bytes)
    expect(world.snapshot()).toEqual(second.bytes)
    try {
      world.restore(next.bytes)
    } catch (error) {
      errors.push((error as { code: string }).code)
    }
    await world.ready()
    expect([world.hash(), errors]).toEqual([expected.hash, next === foreign ? ['SAVE_MISMATCH'] : []])
  }
})
