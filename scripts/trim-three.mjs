// A bundler drops the classes that nothing uses, but never a method. These plug-ins drop three.js's unused methods from
// the prebuilt script. That is safe there alone, because no page can reach the script's copy of three.js.
import { parseAst } from 'vite'

const THREE_FILE = /[\\/]three[\\/](build[\\/]three\.(core|module)|examples[\\/]jsm[\\/]loaders[\\/]GLTFLoader)\.js$/

/** Named in three.js, but only by each other or on paths that Playset never takes: it reads a glTF's clips itself. */
const NEVER_CALLED = ['toJSON', 'fromJSON', 'loadAnimation']

/** Embeds have no WebXR. This is all that the renderer asks of its manager while no session runs. */
const NO_XR = `class WebXRManager extends EventDispatcher {
  enabled = false; isPresenting = false; setAnimationLoop() {} getEnvironmentBlendMode() {} dispose() {}
}`

/** @typedef {{ name: string, start: number, end: number, text?: string }} Part */

/** By file. Parsing takes longer than the rest. @type {Map<string, Part[]>} */
const partsByFile = new Map()

/** The methods of a file's classes, and the class that is replaced whole, in their order. @param {string} code */
function partsOf(code) {
  return parseAst(code).body.flatMap((node) => {
    if (node.type !== 'ClassDeclaration') return []
    if (node.id.name === 'WebXRManager') return [{ name: '', start: node.start, end: node.end, text: NO_XR }]
    return node.body.body.flatMap((member) =>
      member.type === 'MethodDefinition' &&
      member.kind === 'method' &&
      member.key.type === 'Identifier' &&
      !member.computed
        ? [{ name: member.key.name, start: member.start, end: member.end }]
        : [],
    )
  })
}

/**
 * The names that minified code may use a method by: each word that is not followed by a bracket, and each word after a dot.
 * That leaves out only definitions of methods, and calls of plain functions.
 * @param {string} code
 */
export function namesUsedIn(code) {
  return new Set(code.match(/(?<=\.)[\w$]+|(?<![\w$])[\w$]+(?![\w$(])/g))
}

/**
 * @param {Set<string>} [usedNames] From an earlier build. Without them, only what is known to be unused goes.
 * @returns {import('vite').Plugin}
 */
export function trimThree(usedNames) {
  /** @param {Part} part */
  const isDropped = ({ name, text }) => text || NEVER_CALLED.includes(name) || usedNames?.has(name) === false
  return {
    name: 'trim-three',
    transform: {
      filter: { id: THREE_FILE },
      handler(code, id) {
        const parts = partsByFile.get(id) ?? partsOf(code)
        partsByFile.set(id, parts)
        let trimmed = ''
        let from = 0
        for (const { start, end, text = '' } of parts.filter(isDropped)) {
          trimmed += code.slice(from, start) + text
          from = end
        }
        return trimmed + code.slice(from)
      },
    },
  }
}
