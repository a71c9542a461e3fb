// What the exporter knows of Playset's own components.

import { BUILT_IN_COMPONENTS } from '../built-in-components.js'

export const BUILT_IN_PREFIX = 'playset/'

/** The tags that `playset` exports. Its other components are bookkeeping, and are not written. */
export const PUBLIC_TAGS: readonly string[] = BUILT_IN_COMPONENTS.map(({ name }) => name.slice(BUILT_IN_PREFIX.length))
