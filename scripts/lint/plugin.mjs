// Playset's own rules for oxlint.
import { relative, sep } from 'node:path'
import published from '../../cli/lint.mjs'
import { root } from '../run.mjs'
import { layerViolation } from './layers.mjs'

const layers = {
  /** @param {{ filename: string, report(problem: { node: unknown, message: string }): void }} context */
  create(context) {
    const file = relative(root, context.filename).replaceAll(sep, '/')
    /** @param {{ source?: { value?: unknown } | null }} node */
    const check = ({ source }) => {
      const message = typeof source?.value === 'string' && layerViolation(file, source.value)
      if (message) context.report({ node: source, message })
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    }
  },
}

export default { meta: { name: 'playset' }, rules: { ...published.rules, layers } }
