import { Camera, defineComponent, Each, Entity, Label, MeshRenderer, Transform, useComponent, useEntity } from 'playset'
import type { LabelProps } from 'playset'
import { createContext, StrictMode, use, type ReactNode } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { FrontCamera, mountGame, type MountedGame } from '../support/mount.js'

const Health = defineComponent('Health', { hp: 3 })
const Theme = createContext('none')

const Tagged = ({ name, at, ...props }: LabelProps & { name: string; at: number[] }) => (
  <Entity name={name}>
    <Transform position={at} />
    <MeshRenderer />
    <Label className={name} {...props}>
      {props.children ?? <div style={{ width: 10, height: 10 }} />}
    </Label>
  </Entity>
)

const labelOf = ({ box }: MountedGame, name: string) => box.querySelector<HTMLElement>(`.${name}`)!

/** Left, top and width within the view. */
function placeOf(game: MountedGame, name: string) {
  if (!labelOf(game, name).checkVisibility()) return 'hidden'
  const { left, top, width } = labelOf(game, name).getBoundingClientRect()
  const view = game.canvas.getBoundingClientRect()
  return [left - view.left, top - view.top, width].map(Math.round)
}

async function show(scene: ReactNode) {
  const game = await mountGame(scene)
  await expect.poll(() => game.box.querySelector('[data-playset-labels] div *')).not.toBeNull()
  game.frame()
  return game
}

test('a label is placed by its offset and anchor, in the frame that moves its entity', async () => {
  const game = await show(
    <StrictMode>
      <FrontCamera />
      <Tagged name="a" at={[1, 0, 0]} offset={[0, 1, 0]} anchor={[0.5, 0]} />
    </StrictMode>,
  )
  expect(placeOf(game, 'a')).toEqual([43, 6, 10])
  for (const [position, expected] of [
    [
      [-1, -1, 0],
      [11, 22, 10],
    ],
    [[9, 0, 0], 'hidden'],
    [[0, 0, 200], 'hidden'],
  ] as const) {
    game.world.teleport(game.world.find('a')!, position)
    game.frame()
    expect(placeOf(game, 'a')).toEqual(expected)
  }
  game.rerender(null)
  await expect.poll(() => game.box.querySelector('[data-playset-labels]')).toBeNull()
})

test('nearer labels are on top, and may shrink with distance or hide behind others', async () => {
  const game = await show(
    <>
      <Entity>
        <Transform position={[0, 0, 5]} />
        <Camera />
      </Entity>
      <Tagged name="near" at={[0, 0, 0]} occlude />
      <Tagged name="far" at={[0, 0, -7.5]} fullSizeAt={5} />
      <Tagged name="covered" at={[0, 0, -3]} occlude />
    </>,
  )
  expect(['near', 'far', 'covered'].map((name) => placeOf(game, name))).toEqual([[27, 27, 10], [30, 30, 4], 'hidden'])
  expect(Number(labelOf(game, 'near').style.zIndex)).toBeGreaterThan(Number(labelOf(game, 'far').style.zIndex))
  expect(document.elementFromPoint(...centreOf(game))).toBe(game.canvas)
})

function centreOf({ canvas }: MountedGame): [number, number] {
  const { left, top } = canvas.getBoundingClientRect()
  return [left + 32, top + 32]
}

test("hooks, the app's contexts and buttons work inside", async () => {
  const onClick = vi.fn()
  function Status() {
    const entity = useEntity()
    return (
      <button onClick={() => onClick(entity.current)}>
        {use(Theme)} {useComponent(entity, Health)?.hp}
      </button>
    )
  }
  const scene = (theme: string) => (
    <Theme value={theme}>
      <FrontCamera />
      <Each of={[Health]}>{renderLabel}</Each>
    </Theme>
  )
  const renderLabel = () => (
    <Label>
      <Status />
    </Label>
  )
  const game = await mountGame(scene('day'))
  const entity = game.world.spawn(Health)
  const text = () => game.box.querySelector('button')?.textContent
  await expect.poll(text).toBe('day 3')
  game.world.get(entity, Health).hp--
  game.rerender(scene('night'))
  game.frame()
  await expect.poll(text).toBe('night 2')
  await userEvent.click(game.box.querySelector('button')!)
  expect(onClick.mock.calls).toEqual([[entity]])
  game.world.destroy(entity)
  await expect.poll(text).toBeUndefined()
  expect(game.errors).toEqual([])
})

test('200 moving labels share a layer and render nothing', async () => {
  const Inside = vi.fn(() => <i>x</i>)
  const names = Array.from({ length: 200 }, (_, i) => `n${i}`)
  const game = await show([
    <FrontCamera key="camera" />,
    ...names.map((name) => (
      <Tagged key={name} name={name} at={[0, 0, 0]}>
        <Inside />
      </Tagged>
    )),
  ])
  const [left] = placeOf(game, 'n199') as number[]
  game.world.addSystem(({ world }) => {
    for (const name of names) world.get(world.find(name)!, Transform).position.x += 0.1
  })
  for (let i = 0; i < 11; i++) game.frame(1 / 60)
  await Promise.resolve()
  expect(placeOf(game, 'n199')[0]).toBe(left + 16)
  expect(Inside).toHaveBeenCalledTimes(200)
  expect(game.box.querySelectorAll('[data-playset-labels]')).toHaveLength(1)
})

test('under a CSS scale a game keeps its size, and its labels, clicks and pointer fit the picture', async () => {
  Object.assign(document.body.style, { transform: 'scale(0.5)', transformOrigin: '0 0' })
  onTestFinished(() => document.body.removeAttribute('style'))
  const onClick = vi.fn()
  const game = await show(
    <>
      <FrontCamera />
      <Tagged name="a" at={[1, 1, 0]} />
      <Entity onClick={onClick}>
        <Transform position={[-1, -1, 0]} />
        <MeshRenderer />
      </Entity>
    </>,
  )
  expect([game.canvas.offsetWidth, game.canvas.width]).toEqual([64, 64])
  const scaled = placeOf(game, 'a') as number[]

  const { left, top } = game.canvas.getBoundingClientRect()
  const point = (type: string, x: number, y: number) =>
    game.canvas.dispatchEvent(
      new PointerEvent(type, { bubbles: true, isPrimary: true, clientX: left + x, clientY: top + y }),
    )
  point('pointermove', 16, 16)
  point('pointermove', 8, 24)
  expect(game.world.input.pointer).toMatchObject({ x: -0.5, y: -0.5, dx: -16, dy: 16 })
  for (const type of ['pointerdown', 'pointerup']) point(type, 8, 24)
  game.frame(0.1)
  game.frame(0.1)
  expect(onClick).toHaveBeenCalledOnce()

  document.body.style.transform = ''
  game.frame()
  const full = placeOf(game, 'a') as number[]
  for (const [at, value] of scaled.entries()) expect(Math.abs(value * 2 - full[at])).toBeLessThanOrEqual(1)
})
