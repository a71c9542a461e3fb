import * as THREE from 'three'
import type { SkyKind } from './sky-shaders.js'

/**
 * A triangle that its vertex shader spreads over the whole render target. Its own vertices are all at the origin, so a
 * pass that overrides the scene's materials draws nothing for it.
 */
export class FullScreenTriangle extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  #kind: SkyKind | undefined
  #isBlurred = false

  constructor(vertexShader: string, fragmentShader: string, uniforms: Record<string, THREE.IUniform>) {
    super(
      new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(9, 3)),
      new THREE.ShaderMaterial({ vertexShader, fragmentShader, uniforms, depthTest: false, depthWrite: false }),
    )
    this.material.toneMapped = false
    this.frustumCulled = false
    this.matrixAutoUpdate = false
    this.matrixWorldAutoUpdate = false
  }

  /** Chooses the variant of its shader. */
  setKind(kind: SkyKind, isBlurred: boolean = false): void {
    if (kind === this.#kind && isBlurred === this.#isBlurred) return
    this.#kind = kind
    this.#isBlurred = isBlurred
    this.material.defines = { [kind]: true, BLURRED: isBlurred }
    this.material.needsUpdate = true
  }

  override raycast(): void {}

  override dispose(): void {
    super.dispose()
    this.removeFromParent()
    this.geometry.dispose()
    this.material.dispose()
  }
}
