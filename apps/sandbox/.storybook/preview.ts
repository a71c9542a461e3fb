import type { Preview } from '@storybook/react-vite'
import { withGame } from 'playset/testing'

export default {
  decorators: [withGame()],
  tags: ['autodocs'],
  parameters: {
    layout: 'fullscreen',
    options: { storySort: { order: ['Gallery', 'Characters', 'Drawing', 'Light', 'Cameras', 'Physics', 'Play'] } },
  },
} satisfies Preview
