import { Entity, MeshRenderer, Transform } from 'playset'
import type { ReactNode } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { start } from '../save/start.js'

function chain(length: number, x: number): ReactNode {
  let tree: ReactNode = (
    <Entity name="leaf">
      <MeshRenderer />
    </Entity>
  )
  for (let i = 1; i < length; i++) {
    tree = (
      <Entity onUpdate={() => {}}>
        <Transform position={[x, 0, 0]} />
        {tree}
      </Entity>
    )
  }
  return tree
}

const Chain = ({ length }: { length: number }): ReactNode => (
  <Entity>{length > 1 && <Chain length={length - 1} />}</Entity>
)

test('a thousand nested entities mount, update, save, restore, draw and unmount', async () => {
  const game = await start(chain(1000, 1))
  const leafX = () => game.world.worldPosition(game.world.find('leaf')!).x
  const save = game.world.snapshot()
  await game.rerender(chain(1000, 2))
  expect(leafX()).toBe(1998)
  game.world.restore(save)
  await game.step(1)
  expect(leafX()).toBe(999)
  await game.rerender(null)
  expect(game.world.query(Transform).count).toBe(0)
})

test('more than React can mount is refused, and the game goes on', async () => {
  const logs = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => logs.mockRestore())
  const game = await start(null)
  for (const tree of [chain(3000, 1), <Chain key="chain" length={1000} />]) {
    await expect(game.rerender(tree)).rejects.toMatchObject({ code: 'JSX_TOO_DEEP' })
  }
  await game.rerender(<Chain length={300} />)
  expect(game.world.query(Transform).count).toBe(300)
})
