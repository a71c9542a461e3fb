import { BufferGeometry } from 'three'

/** How many live copies share the vertices of each geometry. */
const copyCounts = /* @__PURE__ */ new WeakMap<BufferGeometry, number>()

/**
 * A geometry that shares the vertices of another, on the GPU too, and can have further attributes of its own. three.js keeps
 * the attributes of instances on the geometry, so each batch needs one.
 */
export class SharedVertices extends BufferGeometry {
  constructor(private readonly source: BufferGeometry) {
    super()
    const { type, name, index, drawRange, morphAttributes, morphTargetsRelative, boundingBox, boundingSphere } = source
    Object.assign(this, {
      type,
      name,
      index,
      drawRange,
      morphAttributes,
      morphTargetsRelative,
      boundingBox,
      boundingSphere,
    })
    this.attributes = { ...source.attributes }
    copyCounts.set(source, (copyCounts.get(source) ?? 0) + 1)
  }

  /** three.js frees all that a geometry has, so every copy but the last lets go of the shared vertices first. */
  override dispose(): void {
    const remaining = copyCounts.get(this.source)! - 1
    copyCounts.set(this.source, remaining)
    if (remaining > 0) {
      this.index = null
      for (const name of Object.keys(this.source.attributes)) this.deleteAttribute(name)
    }
    super.dispose()
  }
}
