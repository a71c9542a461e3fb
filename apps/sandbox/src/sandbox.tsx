import { Suspense, type ReactNode } from 'react'
import { scenes } from './scenes.js'

/** The scene menu, over the scene that the URL asks for. */
export function Sandbox({ requested }: { requested: string | null }): ReactNode {
  const scene = requested ? scenes.find(({ name }) => name === requested) : scenes[0]
  return (
    <>
      <Suspense>
        {scene ? <scene.Page /> : <p className="notice">There is no scene “{requested}”. Pick one from the menu.</p>}
      </Suspense>
      <nav className="menu" aria-label="Scenes">
        <strong>Playset</strong>
        {scenes.map(({ name }) => (
          <a key={name} href={`?scene=${name}`} aria-current={name === scene?.name ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </nav>
    </>
  )
}
