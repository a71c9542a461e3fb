import { distinctNames } from '../../base/distinct-names.js'
import type { GltfFile } from './parse-gltf.js'

/** The names of a file's material variants, by index. One with no name is `variant_0` and so on, and one that recurs gets `_2`. */
export function gltfVariants({ json }: GltfFile): string[] {
  const variants = json.extensions?.KHR_materials_variants?.variants
  if (!Array.isArray(variants)) return []
  return distinctNames(variants.map((variant, index) => String(variant?.name ?? '') || `variant_${index}`))
}
