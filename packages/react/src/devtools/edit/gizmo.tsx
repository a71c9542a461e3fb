import type { ComponentType, ReactNode } from 'react'
import { Group, Matrix4, Object3D, Quaternion, Vector3, type Camera, type Material } from 'three'
import { Transform, type Entity } from '#core'
import { isFinitePoint } from '../../features/cameras/world-pose.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { cameraEntityOf } from '../camera-entity.js'
import { OVER_THE_GAME } from '../lines.js'
import type { Editor, EditorSettings } from './editor.js'
import { GizmoCamera } from './gizmo-camera.js'
import { GizmoDrag } from './gizmo-drag.js'
import { loadControls } from './load-controls.js'
import { sceneRoot } from './scene-root.js'

/** Of a 2D view, the axis that points at the viewer. */
type DepthAxis = 'x' | 'y' | 'z' | undefined

/** What the gizmo knows of a drag. The points are relative to its middle. */
interface Dragging {
  readonly pointStart: Vector3
  readonly pointEnd: Vector3
  readonly quaternionStart: Quaternion
  /** The direction of the camera. */
  readonly eye: Vector3
}

/** drei's gizmo on the selected entity. */
export class Gizmo {
  readonly #group = new Group()
  /** What the gizmo is attached to: the entity's place and turn in the world. */
  readonly #handle = new Object3D()
  readonly #camera = new GizmoCamera()
  /** The element that the gizmo listens to. It is on a page of its own, and so hears only what it is told. */
  readonly #surface: HTMLElement
  readonly #render: ((children: ReactNode) => void) | undefined
  readonly #matrix = new Matrix4()
  readonly #vector = new Vector3()
  readonly #turn = new Quaternion()
  #Controls: ComponentType<Record<string, unknown>> | undefined
  #rendered: { settings: EditorSettings; camera: Camera; depth: DepthAxis } | undefined
  #drag: GizmoDrag | undefined
  #isDisposed = false

  constructor(
    private readonly view: ViewInternals,
    private readonly editor: Editor,
  ) {
    const canvas = view.renderer.domElement
    this.#surface = canvas.ownerDocument.implementation.createHTMLDocument().body
    this.#surface.getBoundingClientRect = () => canvas.getBoundingClientRect()
    this.#group.name = 'playset/gizmo'
    this.#group.visible = false
    this.#group.renderOrder = OVER_THE_GAME * 2
    view.root.add(this.#group.add(this.#handle))
    this.#render = sceneRoot(view, this.#group)
    void this.#load()
  }

  /** Puts it on an entity as that is drawn, or hides it. */
  place(entity: Entity | undefined): void {
    if (this.#drag && this.#drag.entity !== entity) this.letGo(true)
    if (this.#drag) return
    // From inside the camera that draws there is nothing to take hold of.
    this.#group.visible = entity !== undefined && entity !== cameraEntityOf(this.view) && this.#moveHandle(entity)
    if (!this.#group.visible) return
    this.#camera.match(this.view.camera, this.#handle.position)
    this.#renderIfChanged()
  }

  hold(): void {
    this.#drag?.hold()
  }

  grab(event: PointerEvent): boolean {
    if (!this.#group.visible) return false
    // Twice, because the plane that is dragged on is laid for the axis that was under the pointer before the press.
    this.#tell('pointermove', event, -1)
    this.#group.updateMatrixWorld()
    this.#tell('pointerdown', event, 0)
    if (!this.#drag) this.#tell('pointerup', event, 0)
    return this.#drag !== undefined
  }

  point(event: PointerEvent): void {
    if (this.#group.visible) this.#tell('pointermove', event, -1)
  }

  letGo(isCancelled: boolean): void {
    const drag = this.#drag
    if (!drag) return
    this.#drag = undefined
    this.#tell('pointerup', { clientX: 0, clientY: 0 }, 0)
    if (isCancelled) drag.cancel()
    else this.editor.record(drag.finish())
    this.view.world.wake()
  }

  dispose(): void {
    this.letGo(true)
    this.#isDisposed = true
    this.#group.removeFromParent()
    if (this.#rendered) this.#render?.(null)
  }

  async #load(): Promise<void> {
    this.#Controls = await loadControls()
    if (this.#isDisposed) return
    if (!this.#Controls) this.editor.gizmoNotice = 'The gizmo needs drei: npm install @react-three/drei'
    this.editor.announce()
  }

  #tell(type: string, { clientX, clientY }: { clientX: number; clientY: number }, button: number): void {
    this.#surface.dispatchEvent(
      new PointerEvent(type, { clientX, clientY, button, pointerType: 'mouse', bubbles: true }),
    )
  }

  /** False where the entity's pose is no number. */
  #moveHandle(entity: Entity): boolean {
    const { world, poses } = this.view
    const { position, quaternion, scale } = this.#handle
    poses.copyMatrix(world.entities.indexOf(entity), this.#matrix.elements)
    position.setFromMatrixPosition(this.#matrix)
    scale.setScalar(1)
    // From the turns alone, which a scale of zero or below would spoil in the matrix.
    quaternion.identity()
    for (let above: Entity | undefined = entity; above; above = world.parent(above)) {
      const { x, y, z, w } = world.get(above, Transform).quaternion
      quaternion.premultiply(this.#turn.set(x, y, z, w))
    }
    return isFinitePoint(position) && isFinitePoint(quaternion.normalize())
  }

  #depthAxis(camera: Camera): DepthAxis {
    if (!('isOrthographicCamera' in camera)) return undefined
    const { x, y, z } = camera.getWorldDirection(this.#vector)
    return z * z > 0.999 ? 'z' : y * y > 0.999 ? 'y' : x * x > 0.999 ? 'x' : undefined
  }

  #renderIfChanged(): void {
    const Controls = this.#Controls
    const { settings } = this.editor
    const camera = this.#camera.standInFor(this.view.camera)
    const depth = this.#depthAxis(camera)
    const last = this.#rendered
    if (!Controls || (last?.settings === settings && last.camera === camera && last.depth === depth)) return
    this.#rendered = { settings, camera, depth }
    const shows = (axis: DepthAxis): boolean => !depth || (axis === depth) === (settings.tool === 'rotate')
    this.#render?.(
      <Controls
        key={camera.type}
        ref={ownControls}
        object={this.#handle}
        camera={camera}
        domElement={this.#surface}
        mode={settings.tool}
        space={settings.usesOwnAxes ? 'local' : 'world'}
        showX={shows('x')}
        showY={shows('y')}
        showZ={shows('z')}
        onMouseDown={this.#begin}
        onObjectChange={this.#follow}
      />,
    )
  }

  readonly #follow = ({ target }: { target: Dragging }): void => {
    if (this.#rendered?.depth && this.editor.settings.tool === 'rotate') {
      // The gizmo cannot turn a ring that it sees face on, so here the angle is the pointer's round the middle.
      const { pointStart, pointEnd, quaternionStart, eye } = target
      const angle = Math.atan2(this.#vector.crossVectors(pointStart, pointEnd).dot(eye), pointStart.dot(pointEnd))
      this.#handle.quaternion.setFromAxisAngle(eye, angle).multiply(quaternionStart)
    }
    this.#drag?.follow()
  }

  readonly #begin = (): void => {
    const { world, selection, settings } = this.editor
    if (selection.entity) this.#drag = new GizmoDrag(world, selection.entity, settings.tool, this.#handle)
  }
}

/** Keeps the gizmo's colours pure, and frees it afterwards, which drei leaves undone. */
function ownControls(controls: Object3D & { dispose(): void }): () => void {
  controls.traverse((part) => {
    const { material } = part as { material?: Material }
    if (material) material.toneMapped = false
  })
  return () => controls.dispose()
}
