import {
  Camera2D,
  defineComponent,
  Drag,
  DragEnd,
  Draggable,
  DragStart,
  Each,
  Entity,
  MeshRenderer,
  record,
  screenToWorld,
  Transform,
  type EntityDragEvent,
} from 'playset'
import { renderGame, type TestGame } from 'playset/testing'
import type { ReactNode } from 'react'
import { expect, onTestFinished, test } from 'vitest'

async function play(scene: ReactNode) {
  const game = await renderGame(
    <>
      <Entity>
        <Camera2D />
      </Entity>
      {scene}
    </>,
  )
  onTestFinished(game.unmount)
  return game
}

const card = (name: string, x: number, props: object = {}, tags?: ReactNode, z = 0) => (
  <Entity name={name} {...props}>
    <Transform position={[x, 0, z]} scale={[40, 40, 1]} />
    <MeshRenderer shape="plane" />
    {tags}
  </Entity>
)

function placeOf({ world }: TestGame, name: string) {
  const { x, y } = world.worldPosition(world.find(name)!)
  return [Math.round(x) + 0, Math.round(y) + 0]
}

function logger() {
  const log: string[] = []
  const note =
    (what: string) =>
    ({ world, entity, over }: EntityDragEvent) =>
      void log.push(`${what} ${world.nameOf(entity)}${over ? ` over ${world.nameOf(over)}` : ''}`)
  return { log, note }
}

test('a Draggable stays held by the spot that was pressed, also under a turned and scaled parent', async () => {
  const game = await play(
    <Entity>
      <Transform rotation={1} scale={2} />
      {card('card', 0, {}, <Draggable />)}
    </Entity>,
  )
  await game.drag([10, 5], [110, -45])
  expect(placeOf(game, 'card')).toEqual([100, -50])
})

test('handlers hear the start, each tick, the end and the drop, and a drag is no click or MouseLeft', async () => {
  const { log, note } = logger()
  const handlers = {
    onDragStart: note('start'),
    onDrag: note('drag'),
    onDragEnd: note('end'),
    onClick: note('click'),
    onUpdate: ({ input }) => input.pressed('MouseLeft') && log.push('fire'),
  }
  const game = await play(
    <>
      {card('card', 0, handlers, <Draggable />, 1)}
      <Entity name="hand" onDrop={({ world, dragged }) => log.push(`drop ${world.nameOf(dragged)}`)}>
        {card('slot', 200)}
      </Entity>
    </>,
  )
  await game.drag('card', 'slot', { ticks: 2 })
  expect(log.splice(0)).toEqual([
    'start card',
    'drag card',
    'drag card over slot',
    'drag card over slot',
    'end card over slot',
    'drop card',
  ])
  await game.clickAt('card')
  await game.clickAt([-300, 0])
  expect(log).toEqual(['click card', 'fire'])
})

test('a handler alone moves nothing, and its deltas add up to the way', async () => {
  let sum = 0
  const game = await play(card('card', 0, { onDrag: ({ delta }: EntityDragEvent) => (sum += delta.x) }))
  await game.drag('card', [150, 0])
  expect(sum).toBeCloseTo(150)
  expect(placeOf(game, 'card')).toEqual([0, 0])
})

test('onDrag can snap what follows the pointer, and a disabled Draggable stays', async () => {
  function snap({ world, entity }: EntityDragEvent) {
    const { position } = world.get(entity, Transform)
    position.x = Math.round(position.x / 64) * 64
  }
  const game = await play(
    <>
      {card('card', 0, { onDrag: snap }, <Draggable />)}
      {card('fixed', -200, {}, <Draggable enabled={false} />)}
    </>,
  )
  await game.drag('card', [140, 0], { ticks: 20 })
  await game.drag('fixed', [-100, 0])
  expect([placeOf(game, 'card'), placeOf(game, 'fixed')]).toEqual([
    [128, 0],
    [-200, 0],
  ])
})

test('on the ground plane of a 3D view it keeps its height, and never flies to the horizon', async () => {
  const game = await renderGame(
    <Entity name="piece">
      <MeshRenderer />
      <Draggable plane="xz" />
    </Entity>,
  )
  onTestFinished(game.unmount)
  const position = () => game.world.worldPosition(game.world.find('piece')!)
  await game.drag([0, 0.5, 0], [1, 0.5, -2])
  expect(position()).toEqual({ x: expect.closeTo(1), y: expect.closeTo(0), z: expect.closeTo(-2) })
  await game.drag('piece', { pixels: [640, -2000] })
  expect(Math.abs(position().z)).toBeLessThan(1001)
})

test('systems get the events of entities drawn by Each, and a destroyed entity ends its drag', async () => {
  const Piece = defineComponent('DraggedPiece', {}, { requires: [Draggable] })
  const game = await play(
    <Each of={[Piece]}>
      {() => (
        <Entity>
          <Transform scale={40} />
          <MeshRenderer />
        </Entity>
      )}
    </Each>,
  )
  const { world } = game
  const log: string[] = []
  world.addSystem(() => {
    for (const type of [DragStart, Drag, DragEnd]) for (const _ of world.events(type)) log.push(type.name.slice(8))
  })
  const piece = world.spawn(Piece)
  await game.step()
  await game.pointAt([0, 0])
  game.keyDown('MouseLeft')
  await game.pointAt([50, 0])
  await game.step(2)
  expect(world.worldPosition(piece).x).toBeCloseTo(50)
  world.destroy(piece)
  await game.step(2)
  expect(log).toEqual(['DragStart', 'Drag', 'Drag', 'DragEnd'])
})

test('a release during a pause, and a save from the middle of a drag, both end it', async () => {
  const { log, note } = logger()
  const game = await play(card('card', 0, { onDragEnd: note('end') }, <Draggable />))
  const { world } = game
  await game.pointAt('card')
  game.keyDown('MouseLeft')
  await game.pointAt([50, 0])
  await game.step()
  const saved = world.snapshot()
  world.paused = true
  game.keyUp('MouseLeft')
  world.paused = false
  await game.step()
  expect(log.splice(0)).toEqual(['end card'])

  world.restore(saved)
  await game.step(3)
  expect(log).toEqual(['end card'])
  expect(placeOf(game, 'card')).toEqual([50, 0])
})

test('a drag replays exactly', async () => {
  const scene = card('card', 0, {}, <Draggable />)
  const first = await play(scene)
  const recording = record(first.world)
  await first.drag([3, 7], [123.4, 56.7])
  const second = await play(scene)
  await second.replay(recording.stop())
  expect(second.world.hash()).toBe(first.world.hash())
  expect(placeOf(second, 'card')).toEqual([120, 50])
})

test('pointAt hovers over what is in front, and aims input.pointer', async () => {
  const { log, note } = logger()
  const game = await play(
    <>
      {card('back', 100, { onPointerEnter: note('enter') })}
      {card('front', 100, { onPointerEnter: note('enter'), onPointerLeave: note('leave') }, undefined, 1)}
    </>,
  )
  await game.pointAt('back')
  await game.step()
  expect(screenToWorld(game.world, game.world.input.pointer).x).toBeCloseTo(100)
  await game.pointAt({ pixels: [0, 0] })
  await game.step()
  expect(log).toEqual(['enter front', 'leave front'])
})

test('a place that is not there or not in view is refused', async () => {
  const game = await play(null)
  await expect(game.clickAt('nobody')).rejects.toMatchObject({ code: 'DEAD_ENTITY' })
  await expect(game.pointAt([5000, 0])).rejects.toThrow('does not show')
  await expect(game.drag([0, 0], [1, 0], { ticks: 0 })).rejects.toMatchObject({ code: 'INVALID_INPUT' })
})
