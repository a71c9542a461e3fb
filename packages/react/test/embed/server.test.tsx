import { Embed } from 'playset'
import { renderToString } from 'react-dom/server'
import { expect, test } from 'vitest'

test('on the server it renders its box, with the poster or else the fallback', () => {
  const withPoster = renderToString(<Embed alt="A chair" poster="/chair.png" fallback="No 3D" hud="Score" />)
  expect(withPoster).toContain('aria-label="A chair"')
  expect(withPoster).toContain('src="/chair.png"')
  expect(withPoster).not.toMatch(/No 3D|Score|<canvas/)
  expect(renderToString(<Embed fallback="No 3D" />)).toContain('No 3D')
})
