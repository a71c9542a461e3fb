// @vitest-environment jsdom
import { render } from '@testing-library/react'
import { createWorld, TouchButton, WorldProvider } from 'playset'
import { expect, onTestFinished, test, vi } from 'vitest'

test('an action that only a touch control drives is not taken for a slip, though the control is hidden', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const world = createWorld({ capacity: 16, actions: { attack: 'Space' } })
  const { unmount } = render(
    <WorldProvider world={world}>
      <TouchButton action="attach" visible={false} />
    </WorldProvider>,
  )
  world.input.held('attach')
  world.input.held('attacks')
  unmount()
  expect(warn.mock.calls).toEqual([[expect.stringContaining('"attacks"')]])
})
