import { Matrix4, Quaternion, Vector3, type Object3D } from 'three'
import { Transform, type Entity } from '#core'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { isFinitePoint } from '../../features/cameras/world-pose.js'
import type { Tool } from './editor.js'
import { poseStep, setPose } from './edits.js'
import type { Step } from './history.js'
import { savePose } from './saved-components.js'

const VERBS = { translate: 'move', rotate: 'rotate', scale: 'scale' }

/**
 * One drag of the gizmo. The gizmo moves a handle in world space. The handle's change since the press is converted to
 * the entity's local pose, in a way that also works under parents that are stretched or mirrored.
 */
export class GizmoDrag {
  readonly #before: AnyValues
  readonly #startRotation: Quaternion
  readonly #startScale: Vector3
  readonly #inverseHandleRotation: Quaternion
  #dragged: AnyValues | undefined

  constructor(
    private readonly world: WorldInternals,
    readonly entity: Entity,
    private readonly tool: Tool,
    private readonly handle: Object3D,
  ) {
    const { quaternion, scale } = world.get(entity, Transform)
    this.#before = savePose(world, entity)
    this.#startRotation = new Quaternion(quaternion.x, quaternion.y, quaternion.z, quaternion.w)
    this.#startScale = new Vector3().copy(scale)
    this.#inverseHandleRotation = handle.quaternion.clone().invert()
  }

  /** Makes the entity follow the handle. */
  follow(): void {
    if (!this.world.isAlive(this.entity)) return
    this.#dragged = this.#poseFromHandle() ?? this.#dragged
    this.reapplyPose()
  }

  /** Puts the entity back where it was dragged to, in case the game has moved it. */
  reapplyPose(): void {
    if (this.#dragged) setPose(this.world, this.entity, this.#dragged)
  }

  /** Returns the drag's undo step, or `undefined` if nothing moved. */
  finish(): Step | undefined {
    if (!this.#dragged || !this.world.isAlive(this.entity)) return undefined
    return poseStep(this.world, this.entity, VERBS[this.tool], this.#before)
  }

  cancel(): void {
    if (this.#dragged) setPose(this.world, this.entity, this.#before)
  }

  #poseFromHandle(): AnyValues | undefined {
    const { world, handle, tool } = this
    if (tool === 'scale') {
      const scale = this.#startScale.clone().multiply(handle.scale)
      return isFinitePoint(scale) ? { scale } : undefined
    }
    const parent = world.parent(this.entity)
    const toParent = parent ? new Matrix4().fromArray(world.worldMatrix(parent)) : new Matrix4()
    const handedness = Math.sign(toParent.determinant())
    if (!handedness) return undefined
    toParent.invert()
    if (tool === 'translate') {
      const position = handle.position.clone().applyMatrix4(toParent)
      return isFinitePoint(position) ? { position } : undefined
    }
    const { x, y, z, w } = handle.quaternion.clone().multiply(this.#inverseHandleRotation)
    const axis = new Vector3(x, y, z).transformDirection(toParent).multiplyScalar(Math.hypot(x, y, z) * handedness)
    const rotation = new Quaternion(axis.x, axis.y, axis.z, w).multiply(this.#startRotation).normalize()
    return isFinitePoint(rotation) ? { quaternion: rotation.toArray() } : undefined
  }
}
