import { TouchButton, TouchStick, WorldProvider } from 'playset'
import { renderToString } from 'react-dom/server'
import { expect, test } from 'vitest'

test('a server renders only the controls that are forced to show', () => {
  const html = renderToString(
    <WorldProvider>
      <TouchStick action="move" />
      <TouchButton action="jump" label="Jump" visible />
    </WorldProvider>,
  )
  expect(html).toContain('aria-label="Jump"')
  expect(html).not.toContain('aria-label="move"')
})
