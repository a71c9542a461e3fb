import type { Meta, StoryObj } from '@storybook/react-vite'
import { Animator, Md2Character, type TagProps } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { GOBLIN_FILES, HEROINE_FILES } from '../src/scenes/arena/files.js'
import { PORTRAIT } from './props.js'

type Args = TagProps<typeof Md2Character.schema> & { clip: string; speed: number }

export default {
  title: 'Characters/Md2Character',
  component: Md2Character,
  argTypes: {
    ...argTypesOf(Md2Character),
    clip: { control: 'select', options: ['stand', 'run', 'attack', 'pain', 'death'] },
  },
  args: { ...argsOf(Md2Character), clip: 'stand', speed: 1 },
  parameters: { game: PORTRAIT },
  render: ({ clip, speed, ...character }) => (
    <>
      <Md2Character {...character} />
      <Animator clip={clip} speed={speed} />
    </>
  ),
} satisfies Meta<Args>

type Story = StoryObj<Args>

export const Heroine: Story = { args: HEROINE_FILES }

export const HeroineRunning: Story = { args: { ...HEROINE_FILES, clip: 'run' } }

export const Goblin: Story = { args: { src: GOBLIN_FILES.src, skin: GOBLIN_FILES.green } }

export const RedGoblin: Story = { args: { src: GOBLIN_FILES.src, skin: GOBLIN_FILES.red, clip: 'attack' } }
