import { useMemo, type ReactNode } from 'react'
import { Euler, MathUtils, Matrix4, PerspectiveCamera, Quaternion, Vector3 } from 'three'
import { Camera, Camera2D, f32, PlaysetError, Transform, vec3, type Entity, type Vec3 } from '#core'
import type { ViewInternals } from '../render/view/view-internals.js'
import { cameraEntityOf } from './camera-entity.js'
import type { LiveField } from './field-binding.js'
import { Fields } from './fields.js'

/** The pitch stops just short of straight up, where the yaw is undefined. */
const MAX_PITCH_DEGREES = 89.9

/** Shows the view's camera, in world space and degrees. The fields can be edited if the camera is an entity's. */
export function CameraFields({ view }: { readonly view: ViewInternals }): ReactNode {
  const entity = cameraEntityOf(view)
  const is2d = view.world.has(entity, Camera2D)
  const fields = useMemo(() => cameraFields(view, entity, is2d), [view, entity, is2d])
  return <Fields world={view.world} namespace={`${entity}/view${is2d ? '-2d' : ''}`} fields={fields} />
}

function cameraFields({ world, host }: ViewInternals, entity: Entity, is2d: boolean): LiveField[] {
  const matrixOf = (of: Entity | undefined): Matrix4 =>
    of ? new Matrix4().fromArray(world.worldMatrix(of)) : new Matrix4()
  const pose = (): Matrix4 => (world.isAlive(entity) ? matrixOf(entity) : host.camera.matrixWorld)
  const position = (): Vector3 => new Vector3().setFromMatrixPosition(pose())
  const angles = (): Euler => new Euler().setFromQuaternion(rotationOf(pose()), 'YXZ')
  const hostFov = (): number => (host.camera instanceof PerspectiveCamera ? host.camera.fov : NaN)

  function move(axes: Partial<Vec3>): void {
    const toParent = matrixOf(world.parent(entity)).invert()
    world.set(entity, Transform, { position: Object.assign(position(), axes).applyMatrix4(toParent).toArray() })
  }

  function rotate(axis: 'x' | 'y' | 'z', degrees: number): void {
    const inWorld = new Quaternion().setFromEuler(Object.assign(angles(), { [axis]: MathUtils.degToRad(degrees) }))
    const local = inWorld.premultiply(rotationOf(matrixOf(world.parent(entity))).invert())
    world.set(entity, Transform, { quaternion: local.toArray() })
  }

  function setFov(fov: number): void {
    if (fov <= 0 || fov >= 180) throw new PlaysetError('INVALID_VALUE', 'Give degrees between 0 and 180.')
    world.set(entity, Camera, { fov })
  }

  const zoom2d: LiveField = {
    name: 'zoom',
    field: f32(),
    hint: { step: 0.05 },
    decimals: 2,
    read: () => world.tryGet(entity, Camera2D)?.zoom ?? NaN,
    write(value) {
      if (!((value as number) > 0)) throw new PlaysetError('INVALID_VALUE', 'Give a zoom above 0.')
      world.set(entity, Camera2D, { zoom: value as number })
    },
  }
  const angle = (name: string, read: () => number, write: (degrees: number) => void): LiveField => ({
    name,
    field: f32(),
    hint: { step: 0.5, unit: '°' },
    decimals: 1,
    read,
    write: entity ? (degrees) => write(degrees as number) : undefined,
  })
  return [
    {
      name: 'position',
      field: vec3(),
      read() {
        const { x, y, z } = position()
        return { x, y, z }
      },
      write: entity ? (axes) => move(axes as Partial<Vec3>) : undefined,
    },
    angle(
      'yaw',
      () => MathUtils.radToDeg(angles().y),
      (degrees) => rotate('y', degrees),
    ),
    angle(
      'pitch',
      () => MathUtils.radToDeg(angles().x),
      (degrees) => rotate('x', MathUtils.clamp(degrees, -MAX_PITCH_DEGREES, MAX_PITCH_DEGREES)),
    ),
    ...(is2d
      ? [
          angle(
            'roll',
            () => MathUtils.radToDeg(angles().z),
            (degrees) => rotate('z', degrees),
          ),
          zoom2d,
        ]
      : [angle('fov', () => world.tryGet(entity, Camera)?.fov ?? hostFov(), setFov)]),
  ]
}

function rotationOf(matrix: Matrix4): Quaternion {
  const rotation = new Quaternion()
  matrix.decompose(new Vector3(), rotation, new Vector3())
  return rotation
}
