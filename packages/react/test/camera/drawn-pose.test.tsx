import { Camera, Camera2D, Entity, FollowCamera, Transform, useRenderLoop, worldToScreen } from 'playset'
import type { DrawnPose, EntityTick } from 'playset'
import { renderGame } from 'playset/testing'
import type { ReactNode } from 'react'
import { Object3D } from 'three'
import { describe, expect, onTestFinished, test } from 'vitest'

async function play(scene: ReactNode) {
  const game = await renderGame(scene)
  onTestFinished(() => game.unmount())
  return game
}

test('a frame callback reads the pose that is drawn between two ticks', async () => {
  const run = ({ world, entity }: EntityTick) => void (world.get(entity, Transform).position.x += 1)
  const object = new Object3D()
  let seen: (DrawnPose | undefined)[] = []
  function Watcher() {
    useRenderLoop(({ drawnPose }) => void (seen = [drawnPose('hat'), drawnPose('nobody'), drawnPose('hat', object)]))
    return null
  }
  const game = await play(
    <Entity onUpdate={run}>
      <Watcher />
      <Entity name="hat">
        <Transform position={[0, 2, 0]} rotation={[0, 1, 0]} scale={3} />
      </Entity>
    </Entity>,
  )
  await game.frame(3.25 / 60)
  expect(game.world.worldPosition(game.world.find('hat')!).x).toBe(3)
  const { position, quaternion, scale } = seen[0]!
  expect([...position, quaternion.y, scale.z]).toEqual([2.25, 2, 0, Math.sin(0.5), 3].map((n) => expect.closeTo(n, 5)))
  expect(seen.slice(1)).toEqual([undefined, object])
  expect(object.position).toEqual(position)
})

describe('under a mirrored parent', () => {
  const SCALES = [1, -1].flatMap((x) => [1, -1].flatMap((y) => [1, -1].map((z) => [x, y, z])))
  const PLACED = <Transform position={[0, 0, 8]} />
  test.each([
    ['a Camera2D', <Camera2D key={0} height={10} />, SCALES],
    ['a Camera', <Camera key={0} />, SCALES.filter(([, , z]) => z > 0)],
    ['a FollowCamera', <FollowCamera key={0} target="mark" offset={[0, 0, 8]} />, SCALES],
  ])('%s keeps its picture, also between the ticks of a flip', async (_name, camera, scales) => {
    const flip = ({ world, entity }: EntityTick) =>
      world.set(entity, Transform, { scale: scales[Math.floor(world.tick / 2) % scales.length] })
    const game = await play(
      <>
        <Entity name="mark" />
        <Entity onUpdate={flip}>
          <Entity>
            {PLACED}
            {camera}
          </Entity>
        </Entity>
      </>,
    )
    await game.frame(0)
    const { x, y } = worldToScreen(game.world, [2, 1, 0])
    for (let frame = 0; frame < 60; frame++) {
      await game.frame(0.31 / 60)
      expect(worldToScreen(game.world, [2, 1, 0])).toMatchObject({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3) })
    }
  })

  test('a Camera that is mirrored in z looks back at its parent, upright', async () => {
    const game = await play(
      <Entity>
        <Transform scale={[1, -1, -1]} />
        <Entity>
          {PLACED}
          <Camera />
        </Entity>
      </Entity>,
    )
    await game.step()
    const { x, y, inView } = worldToScreen(game.world, [2, 1, 0])
    expect([Math.sign(x), Math.sign(y), inView]).toEqual([-1, 1, true])
  })
})
