import { Entity, Game } from 'playset'
import { renderToString } from 'react-dom/server'
import { expect, test } from 'vitest'

test('with no DOM at all, a Game renders its box and fallback', () => {
  const html = renderToString(
    <Game className="game" fallback={<p>Loading</p>}>
      <Entity />
    </Game>,
  )
  expect(html).toMatch(/^<div class="game"[^>]*><p>Loading<\/p><\/div>$/)
})
