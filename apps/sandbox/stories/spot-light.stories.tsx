import type { Meta, StoryObj } from '@storybook/react-vite'
import { AmbientLight, Entity, SpotLight, Transform } from 'playset'
import { argsOf, argTypesOf } from 'playset/testing'
import { STILL_LIFE, StillLife } from './props.js'

export default {
  title: 'Light/SpotLight',
  component: SpotLight,
  argTypes: argTypesOf(SpotLight),
  args: argsOf(SpotLight),
  parameters: { game: STILL_LIFE },
  render: (args) => (
    <>
      <StillLife />
      <Entity>
        <Transform position={[-1, 3.5, 2.5]} />
        <SpotLight {...args} />
        <AmbientLight intensity={0.05} />
      </Entity>
    </>
  ),
} satisfies Meta<typeof SpotLight>

type Story = StoryObj<typeof SpotLight>

export const OnTheBall: Story = { args: { target: 'ball', angle: 0.35, intensity: 4 } }
