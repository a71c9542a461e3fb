// The `playset/lint` entry: a plug-in for oxlint, whose rule keeps a game's replays exact in every browser.

/** The functions of `Math` whose last digits the language leaves to each engine. Playset exports one of each name. */
const INEXACT = new Set(
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow cbrt hypot'.split(
    ' ',
  ),
)

/**
 * @typedef {{ type: string, [key: string]: any }} Node
 * @typedef {{ report(problem: { node: Node, message: string }): void }} Context
 */

/** @param {Node | null | undefined} node */
function isMath(node) {
  if (node?.type === 'MemberExpression') {
    return ['globalThis', 'window', 'self'].includes(node.object.name) && node.property.name === 'Math'
  }
  return node?.type === 'Identifier' && node.name === 'Math'
}

/**
 * Every engine gets a constant such as `2 ** 30` right.
 * @param {Node} node
 */
function isPowerOfTwo({ left, right }) {
  return left.value === 2 && Number.isInteger(right.value)
}

const exactMath = {
  meta: { type: 'problem', docs: { description: 'Disallow maths that would not repeat in a replay.' } },
  /** @param {Context} context */
  create(context) {
    /**
     * @param {Node} node a member of `Math`, or a property that is destructured from it
     * @param {Node} key
     */
    function checkMember(node, key) {
      const name = node.computed ? key.value : (key.name ?? key.value)
      if (name === 'random') {
        context.report({ node, message: 'Math.random differs in every run. Use world.random().' })
      } else if (INEXACT.has(name)) {
        context.report({ node, message: `Math.${name} differs between browsers. Import ${name} from 'playset'.` })
      }
    }
    /** @param {Node} node */
    function checkOperator(node) {
      if (!node.operator.startsWith('**') || isPowerOfTwo(node)) return
      context.report({ node, message: "** differs between browsers. Multiply, or import pow from 'playset'." })
    }
    return {
      /** @param {Node} node */
      MemberExpression(node) {
        if (isMath(node.object)) checkMember(node, node.property)
      },
      /** @param {Node} node */
      VariableDeclarator({ id, init }) {
        if (id.type !== 'ObjectPattern' || !isMath(init)) return
        for (const property of id.properties) if (property.key) checkMember(property, property.key)
      },
      BinaryExpression: checkOperator,
      AssignmentExpression: checkOperator,
    }
  },
}

export default { meta: { name: 'playset' }, rules: { 'exact-math': exactMath } }
