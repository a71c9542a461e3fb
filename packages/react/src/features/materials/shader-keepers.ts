import { Material } from 'three'

/**
 * three frees a shader with its last material. This holds back the last material of each kind to be disposed of, so
 * that the next bullet, or the next step of a fade, compiles nothing.
 */
export class ShaderKeepers {
  readonly #kept = new Map<string, Material>()
  #isDisposed = false

  /** Takes over the `dispose` of a material and of its clones. `kind` is the same for those that share a shader. */
  watch(material: Material, kind: string): void {
    const prepare = material.onBeforeCompile.bind(material)
    const clone = material.clone.bind(material)
    const keep = (compiled: Material): void => void (compiled.dispose = () => this.#keep(compiled, kind))
    material.dispose = () => free(material)
    // Not an arrow, as a copy of the material may be given this same function.
    material.onBeforeCompile = function (shader, renderer) {
      keep(this)
      prepare(shader, renderer)
    }
    material.clone = () => {
      const copy = clone()
      this.watch(copy, kind)
      return copy
    }
  }

  dispose(): void {
    this.#isDisposed = true
    this.#kept.forEach(free)
  }

  #keep(material: Material, kind: string): void {
    const previous = this.#isDisposed ? material : this.#kept.get(kind)
    this.#kept.set(kind, material)
    if (previous) free(previous)
  }
}

function free(material: Material): void {
  Material.prototype.dispose.call(material)
}
