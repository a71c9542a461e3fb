import type { ReactNode } from 'react'
import { scenes } from './scenes.js'

/** A button that opens the list of scenes. A wide window shows the list as a row instead. */
export function SceneMenu({ current }: { readonly current: string | undefined }): ReactNode {
  return (
    <nav className="menu" aria-label="Scenes">
      <strong>Playset</strong>
      {/* A click leaves the focus with the game, or Space would open the list again. */}
      <button type="button" popoverTarget="scenes" onMouseDown={(event) => event.preventDefault()}>
        <i /> Scenes
      </button>
      <div id="scenes" popover="auto">
        {scenes.map(({ name }) => (
          <a key={name} href={`?scene=${name}`} aria-current={name === current ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </div>
    </nav>
  )
}
