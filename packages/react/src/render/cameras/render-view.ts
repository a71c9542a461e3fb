import type { Scene, WebGLRenderer } from 'three'
import type { ViewInternals } from '../view/view-internals.js'

/** What a drawer puts into the main view's scene has such a name, and is for that view alone. */
const isHosts = (part: { readonly name: string } | null): boolean => part !== null && !part.name.startsWith('playset/')

/**
 * Renders a further view. Where its drawers have given it no background, fog or environment, it has those of the host's
 * scene.
 */
export function renderView(renderer: WebGLRenderer, view: ViewInternals, host: Scene, clearsColor: boolean): void {
  const { scene } = view
  const { fog, environment } = scene
  const { autoClear, autoClearColor, autoClearDepth } = renderer
  scene.background = view.settings.background ? null : host.background
  scene.backgroundBlurriness = host.backgroundBlurriness
  scene.backgroundIntensity = host.backgroundIntensity
  scene.backgroundRotation.copy(host.backgroundRotation)
  if (!fog && isHosts(host.fog)) scene.fog = host.fog
  if (!environment && isHosts(host.environment)) {
    scene.environment = host.environment
    scene.environmentIntensity = host.environmentIntensity
    scene.environmentRotation.copy(host.environmentRotation)
  }
  renderer.autoClear = true
  renderer.autoClearColor = clearsColor
  renderer.autoClearDepth = true
  view.sceneSwitch!.enter()
  try {
    renderer.render(scene, view.camera)
  } finally {
    view.sceneSwitch!.leave()
    renderer.autoClear = autoClear
    renderer.autoClearColor = autoClearColor
    renderer.autoClearDepth = autoClearDepth
    scene.fog = fog
    scene.environment = environment
  }
}
