/** The public entry points, each with its source from the root. */
export const ENTRIES = {
  playset: 'packages/react/src/index.ts',
  'playset/core': 'packages/core/src/index.ts',
  'playset/extend': 'packages/react/src/extend.ts',
  'playset/formats': 'packages/core/src/formats.ts',
  'playset/devtools': 'packages/react/src/devtools.ts',
  'playset/testing': 'packages/react/src/testing.ts',
}
