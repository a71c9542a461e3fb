import { Suspense, type ReactNode } from 'react'
import { SceneMenu } from './scene-menu.js'
import { scenes } from './scenes.js'

/** The scene menu, over the scene that the URL asks for. */
export function Sandbox({ requested }: { requested: string | null }): ReactNode {
  const scene = requested ? scenes.find(({ name }) => name === requested) : scenes[0]
  return (
    <>
      <Suspense>
        {scene ? <scene.Page /> : <p className="notice">There is no scene “{requested}”. Pick one from the menu.</p>}
      </Suspense>
      <SceneMenu current={scene?.name} />
    </>
  )
}
