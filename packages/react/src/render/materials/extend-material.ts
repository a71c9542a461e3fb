import { Material, type WebGLProgramParametersWithUniforms, type WebGLRenderer } from 'three'

/** three.js writes these as it draws. If they were written on the extension, they would hide later changes to the base. */
const WRITTEN_BY_RENDERER = ['side', 'version', 'uniformsNeedUpdate']

/**
 * Makes a material whose shader is that of `base` after `patch` has changed it. The base is its prototype, so it follows
 * every change to the base, which stays untouched. `key` tells the patch from others. The caller disposes of the result.
 */
export function extendMaterial(
  base: Material,
  key: string,
  patch: (shader: WebGLProgramParametersWithUniforms) => void,
): Material {
  const extension = Object.create(base) as Material
  // The renderer tells materials apart by `id`, which only the constructor gives out.
  const { id, uuid } = new Material() as Material & { id: number }
  Object.defineProperty(extension, 'id', { value: id })
  for (const name of WRITTEN_BY_RENDERER) {
    Object.defineProperty(extension, name, {
      get: () => Reflect.get(base, name),
      set(value: unknown) {
        Reflect.set(base, name, value)
      },
    })
  }
  const own: Record<string, unknown> = {
    uuid,
    // With the inherited listeners and `dispose`, disposing of the extension would free the base too.
    _listeners: undefined,
    dispose: () => Material.prototype.dispose.call(extension),
    onBeforeRender: (...details: Parameters<Material['onBeforeRender']>) => base.onBeforeRender(...details),
    onBeforeCompile(shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer) {
      base.onBeforeCompile(shader, renderer)
      patch(shader)
    },
    customProgramCacheKey: () => `${base.customProgramCacheKey()} ${key}`,
  }
  // Defined and not assigned, since a base may have setters of these names.
  return Object.defineProperties(extension, Object.getOwnPropertyDescriptors(own))
}
