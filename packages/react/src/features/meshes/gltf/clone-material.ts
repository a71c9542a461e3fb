import type { Material } from 'three'

/** Clones a material together with its changes to the shader, which three.js's own `clone` leaves out. */
export function cloneMaterial<Kind extends Material>(material: Kind): Kind {
  // oxlint-disable-next-line typescript/unbound-method -- they become methods of the copy
  const { onBeforeCompile, customProgramCacheKey } = material
  return Object.assign(material.clone(), { onBeforeCompile, customProgramCacheKey })
}
