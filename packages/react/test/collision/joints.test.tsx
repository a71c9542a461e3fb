import { readFileSync } from 'node:fs'
import {
  Animator,
  CharacterBody,
  Collider,
  defineResource,
  Entity,
  Joint,
  MeshRenderer,
  Ragdoll,
  RigidBody,
  Transform,
  useResource,
} from 'playset'
import { renderGame } from 'playset/testing'
import { useRef } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'

const HERO = readFileSync(new URL('../../../../assets/rigged/hero.glb', import.meta.url))
const Story = defineResource('joints/Story', { isOver: false })

test('a joint takes a ref to a later entity, ends when that unmounts, and tells onBreak', async () => {
  const onBreak = vi.fn()
  function Scene() {
    const hook = useRef(null)
    const { isOver } = useResource(Story)
    return (
      <>
        <Entity name="lamp">
          <Collider shape="sphere" />
          <RigidBody />
          <Joint type="rope" to={hook} length={3} />
        </Entity>
        {!isOver && (
          <Entity ref={hook}>
            <Transform position={[0, 2, 0]} />
          </Entity>
        )}
        <Entity name="anvil">
          <Transform position={[5, 0, 0]} />
          <Collider shape="box" />
          <RigidBody mass={100} />
          <Joint breakForce={100} onBreak={onBreak} />
        </Entity>
      </>
    )
  }
  const game = await renderGame(<Scene />)
  onTestFinished(() => game.unmount())
  const { world } = game
  const height = () => world.worldPosition(world.find('lamp')!).y
  await game.step(60)
  expect(height()).toBeCloseTo(-1)
  expect(onBreak.mock.calls).toMatchObject([[{ entity: world.find('anvil'), other: 0 }]])
  world.resource(Story).isOver = true
  await game.step(60)
  expect(height()).toBeLessThan(-4)
})

test('JSX that swaps a body for a ragdoll keeps its speed, and a save takes it either way', async () => {
  function Guard() {
    const { isOver } = useResource(Story)
    return (
      <Entity name="guard">
        <MeshRenderer src="/hero.glb" />
        <Animator clip="Run" />
        <Collider shape="capsule" offset={[0, 1, 0]} />
        {isOver ? <Ragdoll impulse={[0, 70, 0]} /> : <CharacterBody velocity={[6, 0, 0]} />}
      </Entity>
    )
  }
  const game = await renderGame(<Guard />, { read: () => HERO })
  onTestFinished(() => game.unmount())
  const { world } = game
  await game.step(5)
  const standing = world.snapshot()
  world.resource(Story).isOver = true
  await game.step(5)
  const [hips] = world.get(world.find('guard')!, Ragdoll).limbs
  expect(world.get(hips, RigidBody).velocity.x).toBeCloseTo(6, 0)
  const falling = world.snapshot()
  await game.step(10)
  const expected = world.hash()

  world.restore(standing)
  await game.step(1)
  expect(world.query(RigidBody).entities).toEqual([])
  expect(world.get(world.find('guard')!, Collider).enabled).toBe(true)
  world.restore(falling)
  await game.step(10)
  expect(world.hash()).toBe(expected)
})
