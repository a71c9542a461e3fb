import type { Meta, StoryObj } from '@storybook/react-vite'
import {
  Animator,
  atan2,
  Clickable,
  Collider,
  defineComponent,
  Entity,
  Md2Character,
  MeshRenderer,
  RigidBody,
  Transform,
  wasd,
  type Tick,
} from 'playset'
import { argsOf, argTypesOf, playGame } from 'playset/testing'
import { expect, fn } from 'storybook/test'
import { HEROINE_FILES } from '../src/scenes/arena/files.js'
import { Floor } from './props.js'

const Walker = defineComponent('Walker', { speed: 2 }, { systems: [walk] })

function walk({ world, input, dt }: Tick): void {
  const { x, y } = input.vector('move')
  world.query(Transform, Walker, Animator).each((_, { position, rotation }, { speed }, animator) => {
    position.x += x * speed * dt
    position.z -= y * speed * dt
    if (x || y) rotation.y = atan2(x, -y)
    animator.clip = x || y ? 'run' : 'stand'
  })
}

export default {
  title: 'Play',
  parameters: { game: { actions: { move: wasd }, camera: { position: [1, 2.2, 4.6], center: [0, 0.7, 0] } } },
} satisfies Meta

export const Walking: StoryObj<{ speed?: number }> = {
  argTypes: argTypesOf(Walker),
  args: argsOf(Walker),
  render: (args) => (
    <>
      <Md2Character {...HEROINE_FILES} />
      <Walker {...args} />
    </>
  ),
  play: playGame(async (game, { args }) => {
    const hero = game.world.find('story')!
    game.keyDown('KeyD')
    await game.step(30)
    game.keyUp('KeyD')
    await expect(game.world.tick).toBe(30)
    await expect(game.world.get(hero, Transform).position.x).toBeCloseTo(args.speed! / 2)
    await expect(game.world.get(hero, Animator).clip).toBe('run')
  }),
}

export const Clicking: StoryObj<{ onClick: () => void }> = {
  args: { onClick: fn() },
  render: ({ onClick }) => (
    <Entity name="crate" onClick={onClick}>
      <Transform position={[0, 0.5, 0]} />
      <MeshRenderer color="#c98f4e" />
      <Clickable />
    </Entity>
  ),
  play: playGame(async (game, { args }) => {
    game.click('crate')
    await game.step()
    await expect(args.onClick).toHaveBeenCalledOnce()
  }),
}

export const Falling: StoryObj = {
  parameters: { game: { shadows: true, grid: false } },
  render: () => (
    <>
      <Floor size={5} />
      <Entity>
        <Collider shape="box" size={[5, 0.2, 5]} offset={[0, -0.1, 0]} />
      </Entity>
      <Entity name="ball">
        <Transform position={[0, 2, 0]} />
        <MeshRenderer shape="sphere" color="#ff7a59" />
        <RigidBody />
        <Collider shape="sphere" radius={0.5} />
      </Entity>
    </>
  ),
  play: playGame(async ({ world, step }) => {
    await step(120)
    await expect(world.worldPosition(world.find('ball')!).y).toBeCloseTo(0.5, 1)
  }),
}
