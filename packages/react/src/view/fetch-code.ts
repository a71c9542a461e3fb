import type { CodeOf, ModuleName } from './on-demand.js'

/** The default export of one of the modules in on-demand.ts. */
export function fetchCode<Name extends ModuleName>(name: Name): Promise<CodeOf<Name>> {
  return import('./on-demand.js').then((loaded) => loaded.default(name))
}
