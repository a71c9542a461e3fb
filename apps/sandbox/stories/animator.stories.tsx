import type { Meta, StoryObj } from '@storybook/react-vite'
import { Animator, Sprite, type TagProps } from 'playset'
import { argTypesOf } from 'playset/testing'

type Args = TagProps<typeof Animator.schema> & { sheet: string; flipX: boolean }

export default {
  title: 'Characters/Animator',
  component: Animator,
  argTypes: { ...argTypesOf(Animator), clip: { control: 'select' }, sheet: { control: false } },
  args: { loop: true, speed: 1, flipX: false },
  parameters: { game: { view: '2d', camera: { height: 48, center: [0, 4, 0] } } },
  render: ({ sheet, flipX, ...animator }) => (
    <>
      <Sprite src={`assets/2d/sprites/${sheet}.json`} flipX={flipX} />
      <Animator {...animator} />
    </>
  ),
} satisfies Meta<Args>

type Story = StoryObj<Args>

export const Fox: Story = {
  args: { sheet: 'hero', clip: 'run' },
  argTypes: { clip: { options: ['run', 'idle', 'jump', 'fall', 'hurt'] } },
}

export const Slime: Story = {
  args: { sheet: 'slime', clip: 'walk' },
  argTypes: { clip: { options: ['walk', 'squashed'] } },
}

export const Hopper: Story = {
  args: { sheet: 'hopper', clip: 'walk' },
  argTypes: { clip: { options: ['walk', 'squashed'] } },
}

export const Bee: Story = { args: { sheet: 'bee', clip: 'fly' }, argTypes: { clip: { options: ['fly'] } } }
