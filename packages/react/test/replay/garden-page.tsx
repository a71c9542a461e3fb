import { createWorld, Game, record } from 'playset'
import { createRoot } from 'react-dom/client'
import { Diary, Garden, GARDEN_OPTIONS } from './garden.js'

/** The page that test/replay.test.ts plays and records. */
export function showGarden(): void {
  const world = createWorld({ seed: 'browser' })
  createRoot(document.body.appendChild(document.createElement('div'))).render(
    <Game world={world} {...GARDEN_OPTIONS} keyboard="window" style={{ width: 160, height: 120 }}>
      <Garden />
    </Game>,
  )
  Object.assign(window, { world, record, Diary })
}
