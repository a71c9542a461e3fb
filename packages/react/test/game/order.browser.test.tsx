import { Entity, MeshRenderer, Transform, useSystem } from 'playset'
import { expect, test } from 'vitest'
import { mountGame } from '../support/mount.js'

test("the HUD's systems run before the scene's, though they mounted later", async () => {
  const calls: string[] = []
  function Thinker({ id }: { id: string }): null {
    useSystem(() => calls.push(id))
    return null
  }
  const game = await mountGame(<Thinker id="scene" />)
  game.rerender(<Thinker id="scene" />, { hud: <Thinker id="hud" /> })
  game.world.step()
  expect(calls).toEqual(['hud', 'scene'])
})

test('the innermost of a thousand nested entities is drawn', async () => {
  let tree = (
    <Entity name="leaf">
      <MeshRenderer />
    </Entity>
  )
  for (let i = 1; i < 1000; i++) {
    tree = (
      <Entity>
        <Transform />
        {tree}
      </Entity>
    )
  }
  const game = await mountGame(tree)
  game.frame()
  expect([game.draws(), game.errors]).toEqual([1, []])
})
