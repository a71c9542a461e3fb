/** GLSL for `addToShader` to insert. */
export interface ShaderAddition {
  /** Goes just above `main`: uniforms, attributes, varyings and functions. */
  readonly declarations?: string
  /** Statements that run first in `main`, ahead of any that were added earlier. */
  readonly mainStart?: string
}

const MAIN_OPENING = /void\s+main\s*\(\s*(?:void)?\s*\)\s*\{/

/**
 * Gives the source of a vertex or fragment shader with code added at its `main`, as in a material's `onBeforeCompile`.
 * It relies on none of three.js's chunks, so it also works on a hand-written `ShaderMaterial`.
 */
export function addToShader(source: string, { declarations = '', mainStart = '' }: ShaderAddition): string {
  return source.replace(MAIN_OPENING, (opening) => `\n${declarations}\n${opening}\n${mainStart}\n`)
}
