import { Object3D, PCFShadowMap, PCFSoftShadowMap, type Camera, type Material, type Mesh } from 'three'
import { BatchMesh, FlatGroup, type Drawer, type View } from '../../engine.js'
import type { PooledLight } from './light-pool.js'

/** The radius over which a shadow's edge is blurred, in texels of its map. */
export const SOFTNESS = 2

/** The name of the cameras that draw Playset's shadow maps. The depth hooks leave those of other lights alone. */
export const SHADOW_CAMERA = 'playset/shadow'

/** Gets a view's scene ready for the shadows of its lights. */
export class Shadows implements Drawer {
  /** The meshes that cast or receive shadows in this frame. */
  readonly meshes: Mesh[] = []
  #count = 0
  #wasOn = false

  constructor(readonly view: View) {}

  get isOn(): boolean {
    return this.view.renderer.shadowMap?.enabled === true
  }

  enableCasting<Kind extends PooledLight>(light: Kind): Kind {
    light.castShadow = true
    light.shadow.camera.name = SHADOW_CAMERA
    return light
  }

  finish(): void {
    const { isOn } = this
    const { scene, renderer } = this.view
    // three.js does not recompile materials when shadows are switched on or off.
    if (isOn !== this.#wasOn) scene.traverse(refreshMaterials)
    this.#wasOn = isOn
    this.#count = 0
    if (isOn) this.#collect(scene)
    this.meshes.length = this.#count
    // fiber asks for a type that three has dropped, and three would make the same change with a warning.
    if (isOn && renderer.shadowMap.type === PCFSoftShadowMap) renderer.shadowMap.type = PCFShadowMap
  }

  dispose(): void {
    this.meshes.length = 0
  }

  #collect(object: Object3D): void {
    if (!object.visible || object instanceof FlatGroup) return
    if ((object.castShadow || object.receiveShadow) && 'isMesh' in object) {
      this.meshes[this.#count++] = object as Mesh
      if (object instanceof BatchMesh) {
        object.shadowHooks = DEPTH_HOOKS as unknown as BatchMesh['shadowHooks']
      } else if (
        object.onBeforeShadow === Object3D.prototype.onBeforeShadow &&
        !Object.hasOwn(object, 'onAfterShadow')
      ) {
        Object.assign(object, DEPTH_HOOKS)
      }
    }
    for (let i = 0; i < object.children.length; i++) this.#collect(object.children[i])
  }
}

export function shadowsOf(view: View): Shadows {
  return view.drawer(createShadows, 'playset/shadows')
}

const createShadows = (view: View): Shadows => new Shadows(view)

type ShadowHook = (
  renderer: unknown,
  mesh: Mesh,
  camera: Camera,
  shadowCamera: Camera,
  geometry: unknown,
  depth: Material,
  group: { materialIndex: number } | null,
) => void

/**
 * three.js draws back faces into a shadow map, which leaks light where things touch. These hooks make it draw the front
 * faces, pushed back by their slope over the width of the blur. That bias is right at every scale and distance.
 */
const DEPTH_HOOKS: Record<'onBeforeShadow' | 'onAfterShadow', ShadowHook> = {
  onBeforeShadow(_renderer, mesh, _camera, shadowCamera, _geometry, depth, group) {
    if (shadowCamera.name !== SHADOW_CAMERA) return
    const material = Array.isArray(mesh.material) ? mesh.material[group!.materialIndex] : mesh.material
    depth.side = material.shadowSide ?? material.side
    depth.polygonOffset = true
    depth.polygonOffsetFactor = Math.SQRT2 * (SOFTNESS + 1)
    depth.polygonOffsetUnits = 8
  },
  onAfterShadow(_renderer, _mesh, _camera, shadowCamera, _geometry, depth) {
    if (shadowCamera.name === SHADOW_CAMERA) depth.polygonOffset = false
  },
}

function refreshMaterials(object: Object3D): void {
  for (const material of [(object as Partial<Mesh>).material ?? []].flat()) material.needsUpdate = true
}
