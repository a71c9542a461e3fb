import type { Material } from 'three'

/**
 * three.js frees a shader program together with the last material that uses it. This puts off disposing of the latest
 * material of each kind, so that the next material of that kind, as in the next step of a fade, compiles nothing.
 */
export class ShaderRetainer {
  /** The kind of each tracked material that three.js has compiled. Only those hold a program. */
  readonly #compiled = new WeakMap<Material, string>()
  readonly #retained = new Map<string, Material>()
  #isDisposed = false

  /** Notes when a material is compiled. `kind` is the same for the materials that share a shader. */
  track(material: Material, kind: string): void {
    const compiled = this.#compiled
    const patchShader = material.onBeforeCompile.bind(material)
    // A copy of the material may be given this same function, and is then its `this`.
    material.onBeforeCompile = function (shader, renderer) {
      compiled.set(this, kind)
      patchShader(shader, renderer)
    }
  }

  /** Disposes of a material: at once, or if it holds a program, when the next of its kind takes its place. */
  retire(material: Material): void {
    const kind = this.#compiled.get(material)
    if (kind === undefined || this.#isDisposed) return material.dispose()
    this.#retained.get(kind)?.dispose()
    this.#retained.set(kind, material)
  }

  dispose(): void {
    this.#isDisposed = true
    for (const material of this.#retained.values()) material.dispose()
    this.#retained.clear()
  }
}
