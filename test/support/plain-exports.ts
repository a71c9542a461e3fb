import type { Plugin } from 'vite'

const SOURCE = /\/packages\/\w+\/src\/.*\.tsx?$/

/** `__vite_ssr_exports__` is what Vite's module runner calls a module's exports. */
const FOOTER = `
for (const [name, value] of Object.entries(__vite_ssr_exports__)) {
  Object.defineProperty(__vite_ssr_exports__, name, { value, writable: true })
}`

/**
 * In Node, Vitest makes each export a getter, and each re-export a getter of a getter, which slows the engine's inner loops.
 * This puts the values in their place once a module has run. That changes nothing else, since Playset has no import cycles
 * and exports no `let`.
 */
export function plainExports(): Plugin {
  return {
    name: 'plain-exports',
    enforce: 'post',
    transform(code, id, options) {
      return options?.ssr && SOURCE.test(id) ? { code: code + FOOTER, map: null } : undefined
    },
  }
}
