// Several cameras at once. The host renders the main view as ever. Each further camera gets a view of its own, with its own
// poses, drawers and scene, so a drawer only ever deals with one camera. The `Compositor` renders those views from within
// the host's own render, into whatever that draws to.

import { PerspectiveCamera, Scene } from 'three'
import { DEFAULT_LAYER, WHOLE_PICTURE } from '#core'
import { cameraPictureOf } from '../images/camera-picture.js'
import { ViewInternals } from '../view/view-internals.js'
import { HOST_SETTINGS, type ViewSettings } from '../view/view-settings.js'
import type { View } from '../view/view.js'
import { Compositor } from './compositor.js'
import { hostSceneOf, SceneSwitch } from './scene-switch.js'

/** Makes, updates and removes the further views of a main view. The drawer of `Camera` has one. */
export class CameraViews {
  readonly #main: ViewInternals
  /** There is none while the host's render is all that it takes. */
  #compositor: Compositor | undefined

  constructor(view: View) {
    this.#main = view.main as ViewInternals
  }

  /** Takes the settings of the main view, and then those of each further one in the order of painting. */
  arrange([first, ...others]: readonly ViewSettings[]): void {
    const main = this.#main
    const spare = main.views.splice(1)
    const kept = others.map(({ cameraEntity }) => {
      const at = spare.findIndex((view) => view.cameraEntity === cameraEntity)
      return at < 0 ? undefined : spare.splice(at, 1)[0]
    })
    // A view whose camera is gone serves a new one, which saves building all that it draws again.
    main.views.push(...kept.map((view) => view ?? spare.pop() ?? this.#createView()))
    for (const view of spare) view.dispose()
    ;[first, ...others].forEach((settings, i) => configure(main.views[i], settings))

    const isPlain = others.length === 0 && first.viewport === WHOLE_PICTURE && first.layers.includes(DEFAULT_LAYER)
    if (isPlain) {
      this.#compositor?.dispose()
      this.#compositor = undefined
      main.sceneSwitch = undefined
    } else {
      main.sceneSwitch ??= new SceneSwitch(main)
      this.#compositor ??= new Compositor(main)
    }
  }

  /** Call it once in each frame, before the host renders. */
  beginFrame(): void {
    this.#compositor?.beginFrame()
  }

  dispose(): void {
    this.arrange([HOST_SETTINGS])
  }

  #createView(): ViewInternals {
    const main = this.#main
    const scene = new Scene()
    const host = { renderer: main.renderer, scene, camera: new PerspectiveCamera(), size: main.pictureSize }
    const view = new ViewInternals(main.world, host, main)
    view.sceneSwitch = new SceneSwitch(view)
    // Not `add`, which would make this scene the parent. Every further view holds the host's scene in this way.
    scene.children.push(hostSceneOf(main))
    // After it, so that what this view's objects set on the renderer as their matrices are updated has the last word.
    scene.add(view.root)
    return view
  }
}

function configure(view: ViewInternals, settings: ViewSettings): void {
  view.settings = settings
  view.poses.setSeenLayers(settings.layers)
  if (settings.texture) cameraPictureOf(view, settings.texture).setSize(view.size)
}
