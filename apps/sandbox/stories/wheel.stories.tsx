import type { Meta, StoryObj } from '@storybook/react-vite'
import { Wheel } from 'playset'
import { argTypesOf } from 'playset/testing'
import { CAR_VIEW, CarOnHills } from './car.js'

export default {
  title: 'Physics/Wheel',
  component: Wheel,
  argTypes: argTypesOf(Wheel),
  args: { travel: 0.3, frequency: 1.2, damping: 0.2, grip: 1.5 },
  parameters: { game: CAR_VIEW },
  render: (args) => <CarOnHills wheel={args} />,
} satisfies Meta<typeof Wheel>

export const Soft: StoryObj<typeof Wheel> = {}
