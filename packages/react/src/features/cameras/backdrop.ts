import * as THREE from 'three'
import type { ViewSettings } from '../../engine.js'

const VERTEX = /* glsl */ `
void main() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
}`

const FRAGMENT = /* glsl */ `
uniform vec3 color;
uniform float opacity;

void main() {
  gl_FragColor = linearToOutputTexel(vec4(color, opacity));
}`

/**
 * A camera's `background`: a triangle over its whole viewport, painted before all else. Its own vertices are all at the
 * origin, so a pass that overrides the scene's materials draws nothing for it.
 */
export class Backdrop extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  constructor() {
    super(
      new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(9, 3)),
      new THREE.ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        uniforms: { color: { value: new THREE.Color() }, opacity: { value: 1 } },
        depthTest: false,
        depthWrite: false,
        // It blends, but is not `transparent`, which would have it painted after the solid things.
        blending: THREE.CustomBlending,
        blendSrcAlpha: THREE.OneFactor,
      }),
    )
    this.renderOrder = -Number.MAX_VALUE
    this.frustumCulled = false
    this.matrixAutoUpdate = false
    this.matrixWorldAutoUpdate = false
  }

  show(background: ViewSettings['background']): void {
    this.visible = background !== undefined && background.opacity > 0
    if (!background) return
    this.material.uniforms['color'].value.copy(background.color)
    this.material.uniforms['opacity'].value = background.opacity
  }

  override raycast(): void {}

  free(): void {
    this.removeFromParent()
    this.geometry.dispose()
    this.material.dispose()
  }
}
