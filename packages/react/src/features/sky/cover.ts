import * as THREE from 'three'
import type { SkyForm } from './sky-shaders.js'

/** A triangle that its shader spreads over the whole target. It has no extent, so an override material draws nothing. */
export class Cover extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  #form: SkyForm | undefined
  #isBlurred = false

  constructor(vertexShader: string, fragmentShader: string, uniforms: Record<string, THREE.IUniform>) {
    super(
      new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(9, 3)),
      new THREE.ShaderMaterial({ vertexShader, fragmentShader, uniforms, depthTest: false, depthWrite: false }),
    )
    this.material.toneMapped = this.frustumCulled = this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false
  }

  /** Chooses the variant of its shader. */
  setForm(form: SkyForm, isBlurred: boolean = false): void {
    if (form === this.#form && isBlurred === this.#isBlurred) return
    this.#form = form
    this.#isBlurred = isBlurred
    this.material.defines = { [form]: true, ['BLURRED']: isBlurred }
    this.material.needsUpdate = true
  }

  override raycast(): void {}

  free(): void {
    this.removeFromParent()
    this.geometry.dispose()
    this.material.dispose()
  }
}
