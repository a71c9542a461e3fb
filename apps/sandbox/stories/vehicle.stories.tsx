import type { Meta, StoryObj } from '@storybook/react-vite'
import { Vehicle } from 'playset'
import { argTypesOf } from 'playset/testing'
import { CAR_VIEW, CarOnHills, CIRCLING } from './car.js'

export default {
  title: 'Physics/Vehicle',
  component: Vehicle,
  argTypes: argTypesOf(Vehicle),
  args: CIRCLING,
  parameters: { game: CAR_VIEW },
  render: (args) => <CarOnHills vehicle={args} />,
} satisfies Meta<typeof Vehicle>

export const Circling: StoryObj<typeof Vehicle> = {}
