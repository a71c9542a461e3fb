import type { BufferGeometry, Material, Mesh, Texture } from 'three'

/** One geometry with one material: one draw call for all its instances. */
export interface ModelPart {
  readonly geometry: BufferGeometry
  readonly material: Material
  /** Set on each mesh that draws it. */
  readonly meshProps?:
    Partial<Pick<Mesh, `${'cast' | 'receive'}Shadow` | `custom${'Depth' | 'Distance'}Material`>> | undefined
  /** The name of the object, group or node that a triangle came from. */
  readonly nameAt?: (triangle: number) => string | undefined
}

/** The geometries and materials that instances are drawn as. `dispose` frees them, and the textures given. */
export class Model {
  /** How far it reaches from its origin. */
  readonly radius: number

  constructor(
    readonly parts: readonly ModelPart[],
    private readonly textures: readonly Texture[] = [],
  ) {
    this.radius = parts.reduce((radius, { geometry }) => {
      if (!geometry.boundingSphere) geometry.computeBoundingSphere()
      return Math.max(radius, geometry.boundingSphere!.center.length() + geometry.boundingSphere!.radius)
    }, 0)
  }

  dispose(): void {
    for (const { geometry, material } of this.parts) {
      geometry.dispose()
      material.dispose()
    }
    for (const texture of this.textures) texture.dispose()
  }
}
