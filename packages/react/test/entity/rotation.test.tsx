import { defineComponent, Entity, Transform } from 'playset'
import { renderGame } from 'playset/testing'
import { expect, test } from 'vitest'

const aboutZ = (z: number) => ({ x: 0, y: 0, z })

test('one number as a rotation turns about z alone, however it is given', async () => {
  const Turned = defineComponent('Turned', {}, { requires: [[Transform, { rotation: 0.25 }]] })
  const scene = (rotation: number | number[]) => (
    <Entity name="tag">
      <Transform rotation={rotation} scale={2} />
    </Entity>
  )
  const game = await renderGame(scene([1, 1, 1]))
  const { world } = game
  const tag = world.get(world.find('tag')!, Transform)
  await game.rerender(scene(0.5))
  expect({ ...tag.rotation }).toEqual(aboutZ(0.5))
  expect({ ...tag.scale }).toEqual({ x: 2, y: 2, z: 2 })
  expect(tag.quaternion.z).toBeCloseTo(Math.sin(0.25))

  const spawned = world.spawn(Turned)
  expect({ ...world.get(spawned, Transform).rotation }).toEqual(aboutZ(0.25))
  world.set(spawned, Transform, { rotation: [1, 1, 1] })
  world.set(spawned, Transform, { rotation: 2 })
  expect({ ...world.get(spawned, Transform).rotation }).toEqual(aboutZ(2))
  await game.unmount()
})

test('a release that changes that number gives it to an older save', async () => {
  const release = (rotation: number) =>
    renderGame(
      <Entity name="tag">
        <Transform rotation={rotation} />
      </Entity>,
    )
  const old = await release(0.5)
  const { world, step, unmount } = await release(0.75)
  world.restore(old.world.snapshot())
  await step(0)
  expect({ ...world.get(world.find('tag')!, Transform).rotation }).toEqual(aboutZ(0.75))
  await Promise.all([old.unmount(), unmount()])
})
