import { Html } from '@react-three/drei'
import { Entity, Transform } from 'playset'
import { expect, test } from 'vitest'
import { FrontCamera, mountGame } from '../support/mount.js'

test("drei's Html shows from the first commit, where its entity is", async () => {
  const game = await mountGame(
    <>
      <FrontCamera span={4} />
      <Entity>
        <Transform position={[1, 0, 0]} />
        <Html>
          <b>hero</b>
        </Html>
      </Entity>
    </>,
  )
  game.frame()
  await expect.poll(() => game.box.querySelector('b')?.textContent).toBe('hero')
  game.frame()
  const box = game.box.getBoundingClientRect()
  const label = game.box.querySelector('b')!.getBoundingClientRect()
  expect((label.left - box.left) / box.width).toBeCloseTo(0.75, 2)
})
