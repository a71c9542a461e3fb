import { Draggable, Entity, MeshRenderer, OrbitCamera, Transform } from 'playset'
import { expect, test } from 'vitest'
import { userEvent } from 'vitest/browser'
import { FrontCamera, mountGame, type MountedGame } from '../support/mount.js'

const crate = (props: object = {}) => (
  <Entity name="crate" {...props}>
    <MeshRenderer />
    <Draggable />
  </Entity>
)

const xOf = ({ world }: MountedGame, name: string) => world.worldPosition(world.find(name)!).x

function touch(game: MountedGame, type: string, x: number, init: PointerEventInit = {}) {
  const { left, top } = game.canvas.getBoundingClientRect()
  const place = { clientX: left + x, clientY: top + 32, buttons: 1 }
  game.canvas.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerType: 'touch', ...place, ...init }))
  for (let i = 0; i < 2; i++) game.frame(1 / 60)
}

test('a real mouse drags an entity and not the camera, and beside it turns the camera', async () => {
  const game = await mountGame(
    <>
      <Entity name="eye">
        <Transform position={[0, 0, 4]} />
        <OrbitCamera />
      </Entity>
      {crate()}
    </>,
  )
  game.frame()
  const eyeX = xOf(game, 'eye')
  async function drag(from: number, to: number) {
    const places = { sourcePosition: { x: from, y: 32 }, targetPosition: { x: to, y: 32 } }
    await userEvent.dragAndDrop(game.canvas, game.canvas, places)
    for (let i = 0; i < 10; i++) game.frame(1 / 60)
  }
  await drag(32, 52)
  expect(xOf(game, 'crate')).toBeGreaterThan(0.8)
  expect(xOf(game, 'eye')).toBe(eyeX)
  expect(game.canvas.style.cursor).toBe('grab')
  await drag(2, 22)
  expect(xOf(game, 'eye')).not.toBe(eyeX)
  expect(game.errors).toEqual([])
})

test('a finger drags while another is on the HUD, and a second one on the view calls it off', async () => {
  let ends = 0
  const game = await mountGame(
    <>
      <FrontCamera />
      {crate({ onDragEnd: () => ends++ })}
    </>,
  )
  game.frame()
  touch(game, 'pointerdown', 32, { pointerId: 7, isPrimary: false })
  touch(game, 'pointermove', 48, { pointerId: 7 })
  expect([xOf(game, 'crate'), ends]).toEqual([expect.closeTo(1, 0), 0])
  touch(game, 'pointerdown', 4, { pointerId: 8 })
  touch(game, 'pointermove', 10, { pointerId: 7 })
  expect([xOf(game, 'crate'), ends]).toEqual([expect.closeTo(1, 0), 1])
})
