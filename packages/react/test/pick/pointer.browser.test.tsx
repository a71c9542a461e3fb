import { Click, Clickable, Entity, MeshRenderer, Transform, type EntityPointerEvent } from 'playset'
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { FrontCamera, mountGame, type MountedGame, type MountOptions } from '../support/mount.js'

const TICK = 1 / 60

/** A unit box at each of x = -1 and 1, which are pixels 16 and 48. The right one has no handler of its own. */
async function mountPair(options?: MountOptions) {
  const log: string[] = []
  const note =
    (what: string) =>
    ({ world, target, point }: EntityPointerEvent) =>
      void log.push(`${what} ${world.nameOf(target)}${what === 'click' ? ` ${Math.round(point.x)}` : ''}`)
  const box = (name: string, x: number) => (
    <Entity name={name}>
      <Transform position={[x, 0, 0]} />
      <MeshRenderer />
    </Entity>
  )
  const scene = (hasHandlers: boolean) => (
    <>
      <FrontCamera />
      <Entity
        {...(hasHandlers && { onClick: note('click'), onPointerEnter: note('enter'), onPointerLeave: note('leave') })}
      >
        {box('left', -1)}
        {box('right', 1)}
      </Entity>
    </>
  )
  const game = await mountGame(scene(false), options)
  if (!options?.frameloop) game.frame()
  const listen = () => game.rerender(scene(true))
  const run = () => {
    for (let i = 0; i < 3; i++) game.frame(TICK)
    expect(game.errors).toEqual([])
    return log.splice(0)
  }
  return { ...game, log, listen, run }
}

function send({ canvas }: MountedGame, type: string, x: number, init: PointerEventInit = {}) {
  const { left, top } = canvas.getBoundingClientRect()
  const place = { clientX: left + x, clientY: top + 32 }
  canvas.dispatchEvent(
    new PointerEvent(type, { bubbles: true, isPrimary: true, pointerType: 'touch', ...place, ...init }),
  )
}

function tap(game: MountedGame, x: number, init?: PointerEventInit) {
  for (const type of ['pointerdown', 'pointerup']) send(game, type, x, init)
}

test('taps made while picking loads all arrive, each at its own place, and leave no hover', async () => {
  const game = await mountPair()
  game.listen()
  tap(game, 16)
  tap(game, 48)
  await game.world.ready()
  tap(game, 16)
  expect(game.run()).toEqual(['click left -1', 'click right 1', 'click left -1'])
})

test('drags, pinches, other buttons and paused games make no click', async () => {
  const game = await mountPair()
  game.listen()
  await game.world.ready()
  send(game, 'pointerdown', 16)
  send(game, 'pointermove', 40)
  send(game, 'pointerup', 16)
  send(game, 'pointerdown', 16)
  tap(game, 48, { pointerId: 9, isPrimary: false })
  send(game, 'pointerup', 16)
  tap(game, 16, { button: 2 })
  game.world.paused = true
  tap(game, 16)
  game.world.paused = false
  expect(game.run()).toEqual([])
})

test('a real mouse hovers and clicks, but not through the HUD, and hover follows what moves', async () => {
  const hud = <button style={{ position: 'absolute', left: 36, top: 20, width: 24, height: 24 }} />
  const game = await mountPair({ hud })
  game.listen()
  await game.world.ready()
  await userEvent.click(game.canvas, { position: { x: 16, y: 32 } })
  expect(game.run().toSorted()).toEqual(['click left -1', 'enter left'])
  expect(game.canvas.style.cursor).toBe('pointer')
  const { position } = game.world.get(game.world.find('left')!, Transform)
  position.y = 2
  expect(game.run()).toEqual(['leave left'])
  expect(game.canvas.style.cursor).toBe('')
  position.y = 0
  expect(game.run()).toEqual(['enter left'])
  await userEvent.click(game.box.querySelector('button')!)
  expect(game.run()).toEqual(['leave left'])
})

test('under pointer lock the centre is picked, for entities with no JSX too', async () => {
  const game = await mountGame(<FrontCamera />)
  const entity = game.world.spawn(MeshRenderer, Clickable)
  const heard = vi.fn()
  game.world.on(Click, heard)
  game.frame()
  const lock = vi.spyOn(document, 'pointerLockElement', 'get').mockReturnValue(game.canvas)
  tap(game, 2, { pointerType: 'mouse' })
  lock.mockRestore()
  game.frame(TICK)
  expect(heard.mock.calls).toMatchObject([[{ entity, point: { z: expect.closeTo(0.5) } }]])
})

test('a tap wakes a game that draws on demand', async () => {
  const game = await mountPair({ frameloop: 'demand' })
  game.listen()
  await game.world.ready()
  await expect.poll(() => game.draws() > 0 && game.state().internal.frames === 0).toBe(true)
  tap(game, 48)
  await expect.poll(() => game.log).toContain('click right 1')
})
