import type { Meta, StoryObj } from '@storybook/react-vite'
import {
  Entity,
  MeshRenderer,
  playSequence,
  Step,
  Transform,
  Tween,
  useWorld,
  type Ease,
  type TweenProps,
} from 'playset'
import { argTypesOf } from 'playset/testing'
import { useEffect, type ReactNode } from 'react'
import { Floor } from './props.js'

export default {
  title: 'Drawing/Tween',
  component: Tween,
  argTypes: argTypesOf(Tween),
  args: { to: { position: { y: 1.8 } }, duration: 0.6, ease: 'quadOut', yoyo: true, repeat: -1 },
  parameters: { game: { shadows: true, grid: false, camera: { position: [3, 3, 6], center: [0, 0.9, 0] } } },
  render: (args: TweenProps) => (
    <>
      <Floor size={6} />
      <Entity>
        <Transform position={[0, 0.5, 0]} />
        <MeshRenderer color="#ff7a59" />
        <Tween {...args} />
        <Tween to={{ rotation: { y: 2 * Math.PI } }} duration={4} repeat={Infinity} />
        <Tween component={MeshRenderer} to={{ color: '#4fc3a1' }} duration={2} yoyo repeat={Infinity} />
      </Entity>
    </>
  ),
} satisfies Meta<TweenProps>

type Story = StoryObj<TweenProps>

export const Hopping: Story = {}

const EASES: Ease[] = ['linear', 'sineInOut', 'quadIn', 'expoOut', 'backOut', 'elasticOut', 'bounceOut']

export const Eases: Story = {
  render: () => (
    <>
      <Floor size={6} />
      {EASES.map((ease, i) => (
        <Entity key={ease} name={ease}>
          <Transform position={[i * 0.7 - 2.1, 2.2, 0]} scale={0.5} />
          <MeshRenderer shape="sphere" color={`hsl(${i * 50}, 70%, 60%)`} />
          <Tween to={{ position: { y: 0.6 } }} duration={2} ease={ease} repeat={Infinity} />
        </Entity>
      ))}
    </>
  ),
}

const hopTo = (x: number, z: number): Step => [
  Step.together(
    Step.tween('cube', Transform, { position: { x, z } }, { duration: 0.6 }),
    Step.tween('cube', Transform, { position: { y: 1.5 } }, { duration: 0.3, ease: 'quadOut', yoyo: true }),
  ),
  Step.tween('cube', Transform, { scale: 1 }, { from: { scale: [1.3, 0.7, 1.3] }, duration: 0.5, ease: 'elasticOut' }),
  Step.wait(0.2),
]

function Patrol(): ReactNode {
  const world = useWorld()
  useEffect(() => {
    const id = playSequence(world, [hopTo(1.5, 0), hopTo(0, -1.5), hopTo(-1.5, 0), hopTo(0, 1.5)], { repeat: Infinity })
    return () => void world.cancel(id)
  }, [world])
  return (
    <Entity name="cube">
      <Transform position={[0, 0.5, 1.5]} />
      <MeshRenderer color="#ffd166" />
    </Entity>
  )
}

export const Sequence: Story = {
  render: () => (
    <>
      <Floor size={6} />
      <Patrol />
    </>
  ),
}
