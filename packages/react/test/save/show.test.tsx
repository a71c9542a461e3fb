import {
  Camera,
  CharacterBody,
  Collider,
  defineComponent,
  Entity,
  keepHistory,
  object,
  Presentation,
  record,
  RigidBody,
  Transform,
  useRenderLoop,
  useSaves,
  useSystem,
  type EntityTick,
  type Frame,
  type World,
} from 'playset'
import type { ReactNode } from 'react'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { start } from './start.js'

const eyeOf = (world: World) => world.get(world.find('eye')!, Transform)

function EachFrame({ run }: { run: (frame: Frame) => void }) {
  useRenderLoop(run)
  return null
}

function shake({ world }: Frame): void {
  const { position, rotation } = eyeOf(world)
  position.x += Math.random()
  position.y += Math.random()
  rotation.z = Math.random()
}

const drift = ({ world, entity }: EntityTick) => void (world.get(entity, Transform).position.x += 0.1)

test.each<[string, ReactNode, typeof drift?]>([
  ['stands alone', null],
  ['a system moves', null, drift],
  ['is on a character', [<CharacterBody key="body" velocity={[3, 0, 0]} />, <Collider key="shape" />]],
  ['is on a rigid body', [<RigidBody key="body" velocity={[3, 0, 0]} />, <Collider key="shape" shape="box" />]],
])('shaking a camera that %s changes no hash, save or recording', async (_, tags, onUpdate) => {
  const play = (run: (frame: Frame) => void) =>
    start(
      <Entity name="eye" onUpdate={onUpdate}>
        <Camera />
        {tags}
        <EachFrame run={run} />
      </Entity>,
    )
  const [steady, shaken] = [await play(() => {}), await play(shake)]
  await Promise.all([steady.world.ready(), shaken.world.ready()])
  const recordings = [record(steady.world), record(shaken.world)]
  expect(await shaken.hashes(20)).toEqual(await steady.hashes(20))
  expect(recordings[1].stop().length).toBe(recordings[0].stop().length)
  expect(eyeOf(shaken.world).position.x).toBeGreaterThan(eyeOf(steady.world).position.x)

  const fresh = await play(() => {})
  fresh.world.restore(shaken.world.snapshot())
  await fresh.step(0)
  expect({ ...eyeOf(fresh.world).position }).toEqual({ ...eyeOf(steady.world).position })
  expect(await fresh.hashes(5)).toEqual(await steady.hashes(5))
})

test('frames go on from their own pose, until a tick or other code writes that field', async () => {
  let isHeld = false
  let drawnX = 0
  const seenByTicks = new Set<number>()
  function hold({ world }: EntityTick) {
    seenByTicks.add(eyeOf(world).position.x)
    if (isHeld) eyeOf(world).position.x = 0
  }
  function fly({ world, camera }: Frame) {
    drawnX = camera.position.x
    eyeOf(world).position.x += 1
    eyeOf(world).scale.x += 1
  }
  const { world, step } = await start(
    <Entity name="eye" onUpdate={hold}>
      <Camera />
      <EachFrame run={fly} />
    </Entity>,
  )
  const save = world.snapshot()
  const first = eyeOf(world).position.x
  await step(5)
  world.restore(save)
  await step(1)
  expect([eyeOf(world).position.x, drawnX]).toEqual([first + 6, first + 5])

  isHeld = true
  await step(3)
  expect([eyeOf(world).position.x, eyeOf(world).scale.x, [...seenByTicks]]).toEqual([1, first + 10, [0]])

  const hash = world.hash()
  eyeOf(world).position.z = 4
  expect(world.hash()).not.toBe(hash)
  await step(1)
  expect(eyeOf(world).position.z).toBe(4)
})

test('a rewind repeats neither a save by a system nor the debris of onDestroy', async () => {
  const Debris = defineComponent('Debris')
  const results: Promise<boolean>[] = []
  function Level() {
    const { save } = useSaves()
    useSystem(({ world }) => {
      if (world.tick !== 3) return
      results.push(save('checkpoint'))
      world.destroy(world.find('crate')!)
    })
    return <Entity name="crate" onDestroy={({ world }) => void world.spawn(Presentation, Debris)} />
  }
  const { world, step, frame } = await start(<Level />)
  const history = keepHistory(world)
  await frame(10 / 60)
  await history.seek(8)
  await step(1)
  expect([await Promise.all(results), world.query(Debris).count]).toEqual([[true, false], 1])
})

test('a prop is copied, and written again only when its content changes', async () => {
  const Goal = defineComponent('Goal', { at: object<unknown>(null) })
  const target = new Vector3(1, 2, 3)
  const scene = () => (
    <Entity name="walker">
      <Goal at={target} />
    </Entity>
  )
  const { world, rerender } = await start(scene())
  const goal = world.get(world.find('walker')!, Goal)
  expect(goal.at).toStrictEqual({ x: 1, y: 2, z: 3 })
  goal.at = null
  await rerender(scene())
  expect(goal.at).toBe(null)
  target.x = 5
  await rerender(scene())
  expect(goal.at).toStrictEqual({ x: 5, y: 2, z: 3 })
})
