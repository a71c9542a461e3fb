import type { ComponentType, ReactNode } from 'react'
import { Group, Matrix4, Object3D, Quaternion, Vector3, type Camera, type Material } from 'three'
import { Transform, WHOLE_PICTURE, type Entity } from '#core'
import { isFinitePoint } from '../../features/cameras/world-pose.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import type { View } from '../../render/view/view.js'
import { OVERLAY_RENDER_ORDER } from '../lines.js'
import type { Editor, EditorSettings } from './editor.js'
import { GizmoCamera } from './gizmo-camera.js'
import { GizmoDrag } from './gizmo-drag.js'
import { loadControls } from './load-controls.js'
import { sceneRoot } from './scene-root.js'

/** The axis that points at the viewer in a 2D view, or `undefined` in any other view. */
type DepthAxis = 'x' | 'y' | 'z' | undefined

/** The state of a drag in drei's gizmo. The points are relative to the gizmo's centre. */
interface DragState {
  readonly pointStart: Vector3
  readonly pointEnd: Vector3
  readonly quaternionStart: Quaternion
  /** The direction of the camera. */
  readonly eye: Vector3
}

/** drei's gizmo on the selected entity. */
export class Gizmo {
  readonly #group = new Group()
  /** The object that the gizmo is attached to. It has the entity's position and rotation in world space. */
  readonly #handle = new Object3D()
  readonly #camera = new GizmoCamera()
  /**
   * The element that the gizmo listens to. It is in a document of its own, so it gets only the events sent to it here.
   */
  readonly #eventTarget: HTMLElement
  readonly #render: ((children: ReactNode) => void) | undefined
  readonly #matrix = new Matrix4()
  readonly #vector = new Vector3()
  readonly #rotation = new Quaternion()
  #Controls: ComponentType<Record<string, unknown>> | undefined
  #rendered: { settings: EditorSettings; camera: Camera; depth: DepthAxis } | undefined
  #drag: GizmoDrag | undefined
  #isDisposed = false
  /** The view that it is shown in, and whose camera and viewport it works by. */
  #view: View

  constructor(
    view: ViewInternals,
    private readonly editor: Editor,
  ) {
    const canvas = view.renderer.domElement
    this.#view = view
    this.#eventTarget = canvas.ownerDocument.implementation.createHTMLDocument().body
    this.#eventTarget.getBoundingClientRect = () => this.#viewportRect()
    this.#group.name = 'playset/gizmo'
    this.#group.visible = false
    this.#group.renderOrder = OVERLAY_RENDER_ORDER * 2
    view.root.add(this.#group.add(this.#handle))
    this.#render = sceneRoot(view, this.#group)
    void this.#load()
  }

  /** Moves the gizmo to where an entity is drawn in a view, or hides it. */
  place(entity: Entity | undefined, view: View): void {
    if (this.#drag && this.#drag.entity !== entity) this.endDrag(true)
    if (this.#drag) return
    this.#view = view
    if (this.#group.parent !== view.root) view.root.add(this.#group)
    // The view's own camera gets no gizmo, since its handles could not be seen.
    this.#group.visible = entity !== undefined && entity !== view.cameraEntity && this.#moveHandle(entity)
    if (!this.#group.visible) return
    this.#camera.match(this.#view.camera, this.#handle.position)
    this.#renderIfChanged()
  }

  reapplyPose(): void {
    this.#drag?.reapplyPose()
  }

  /** Call it only for a press in the gizmo's view, since its handles reach beyond that unseen. */
  startDrag(event: PointerEvent): boolean {
    if (!this.#group.visible) return false
    // The move comes before the press, since the gizmo orients its drag plane by the axis that was last under the
    // pointer.
    this.#dispatch('pointermove', event, -1)
    this.#group.updateMatrixWorld()
    this.#dispatch('pointerdown', event, 0)
    if (!this.#drag) this.#dispatch('pointerup', event, 0)
    return this.#drag !== undefined
  }

  movePointer(event: PointerEvent): void {
    if (this.#group.visible) this.#dispatch('pointermove', event, -1)
  }

  endDrag(isCancelled: boolean): void {
    const drag = this.#drag
    if (!drag) return
    this.#drag = undefined
    this.#dispatch('pointerup', { clientX: 0, clientY: 0 }, 0)
    if (isCancelled) drag.cancel()
    else this.editor.record(drag.finish())
    this.#view.world.wake()
  }

  dispose(): void {
    this.endDrag(true)
    this.#isDisposed = true
    this.#group.removeFromParent()
    if (this.#rendered) this.#render?.(null)
  }

  async #load(): Promise<void> {
    this.#Controls = await loadControls()
    if (this.#isDisposed) return
    if (!this.#Controls) this.editor.gizmoNotice = 'The gizmo needs drei: npm install @react-three/drei'
    this.editor.notify()
  }

  #viewportRect(): DOMRect {
    const { renderer, settings } = this.#view
    const { left, top, width, height } = renderer.domElement.getBoundingClientRect()
    const part = settings.viewport ?? WHOLE_PICTURE
    return new DOMRect(left + part.x * width, top + part.y * height, part.width * width, part.height * height)
  }

  #dispatch(type: string, { clientX, clientY }: { clientX: number; clientY: number }, button: number): void {
    this.#eventTarget.dispatchEvent(
      new PointerEvent(type, { clientX, clientY, button, pointerType: 'mouse', bubbles: true }),
    )
  }

  /** Gives the handle an entity's world pose. Returns false if that pose is not finite. */
  #moveHandle(entity: Entity): boolean {
    const { world, poses } = this.#view
    const { position, quaternion, scale } = this.#handle
    poses.copyMatrix(world.entities.indexOf(entity), this.#matrix.elements)
    position.setFromMatrixPosition(this.#matrix)
    scale.setScalar(1)
    // The rotation is composed from the ancestors' own, since a zero or negative scale would corrupt it in the matrix.
    quaternion.identity()
    for (let above: Entity | undefined = entity; above; above = world.parent(above)) {
      const { x, y, z, w } = world.get(above, Transform).quaternion
      quaternion.premultiply(this.#rotation.set(x, y, z, w))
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
    const camera = this.#camera.proxyFor(this.#view.camera)
    const depth = this.#depthAxis(camera)
    const last = this.#rendered
    if (!Controls || (last?.settings === settings && last.camera === camera && last.depth === depth)) return
    this.#rendered = { settings, camera, depth }
    const shows = (axis: DepthAxis): boolean => !depth || (axis === depth) === (settings.tool === 'rotate')
    this.#render?.(
      <Controls
        key={camera.type}
        ref={setUpControls}
        object={this.#handle}
        camera={camera}
        domElement={this.#eventTarget}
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

  readonly #follow = ({ target }: { target: DragState }): void => {
    if (this.#rendered?.depth && this.editor.settings.tool === 'rotate') {
      // drei cannot rotate by a ring that faces the camera, so the angle is that of the pointer round the gizmo's
      // centre.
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

/** A ref callback that turns off tone mapping for the gizmo, and disposes of it on unmount, which drei does not do. */
function setUpControls(controls: Object3D & { dispose(): void }): () => void {
  controls.traverse((part) => {
    const { material } = part as { material?: Material }
    if (material) material.toneMapped = false
  })
  return () => controls.dispose()
}
