import { Inspector, useDebugControls } from 'playset/devtools'
import { renderGame } from 'playset/testing'
import { expect, expectTypeOf, test } from 'vitest'

test('with no DOM the inspector adds nothing, and debug controls give their starting values', async () => {
  const seen: unknown[] = []
  function Tuned() {
    const { speed } = useDebugControls({ speed: { value: 3, min: 0, max: 9 } })
    const { god } = useDebugControls('Cheats', { god: true })
    expectTypeOf(speed).toEqualTypeOf<number>()
    expectTypeOf(god).toEqualTypeOf<boolean>()
    seen.push({ speed, god })
    return <Inspector />
  }
  const game = await renderGame(<Tuned />)
  await game.step(3)
  expect(seen).toEqual([{ speed: 3, god: true }])
  expect(game.world.query().count).toBe(0)
  await game.unmount()
})
