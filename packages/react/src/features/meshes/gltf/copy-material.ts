import type { Material } from 'three'

/** three's `clone` leaves out the changes to a shader. */
export function copyOf<Kind extends Material>(material: Kind): Kind {
  // oxlint-disable-next-line typescript/unbound-method -- they become methods of the copy
  const { onBeforeCompile, customProgramCacheKey } = material
  return Object.assign(material.clone(), { onBeforeCompile, customProgramCacheKey })
}
