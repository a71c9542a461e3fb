import { readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { parseSync, Visitor } from 'vite'
import { root } from './checkout.js'

const programOf = (file: string) => parseSync(file, readFileSync(join(root, file), 'utf8')).program

/** What a file imports, types and lazy ones included. A relative import is given as its path from the root. */
export function importsOf(file: string): string[] {
  const found: string[] = []
  const add = ({ source }: { source?: object | null }) => {
    if (!source || !('value' in source) || typeof source.value !== 'string') return
    const name = source.value
    found.push(name.startsWith('.') ? posix.join(posix.dirname(file), name) : name)
  }
  new Visitor({
    ImportDeclaration: add,
    ImportExpression: add,
    ExportAllDeclaration: add,
    ExportNamedDeclaration: add,
    TSImportType: add,
  }).visit(programOf(file))
  return found
}

/** The names that a TypeScript file exports, types included, also through `export *`. */
export function exportedNames(file: string): string[] {
  const { staticExports } = parseSync(file, readFileSync(join(root, file), 'utf8')).module
  return staticExports
    .flatMap(({ entries }) => entries)
    .flatMap(({ exportName, moduleRequest }) => {
      if (exportName.name) return exportName.name
      return exportedNames(posix.join(posix.dirname(file), moduleRequest!.value).replace(/\.js$/, '.ts'))
    })
}

const TYPE_KEYS = /^(typeAnnotation|returnType|typeParameters|typeArguments|superTypeArguments|implements)$/
const WITHOUT_VALUES = /^(TSInterfaceDeclaration|TSTypeAliasDeclaration|ExportSpecifier|MetaProperty)$/

/** The names that a file's code uses, and that are declared in none of its scopes. */
export function globalsOf(file: string): string[] {
  const [declared, used] = [new Set<string>(), new Set<string>()]
  function visit(node: any, names: Set<string>): void {
    if (typeof node !== 'object' || !node || WITHOUT_VALUES.test(node.type)) return
    if (node.type === 'Identifier') return void names.add(node.name)
    for (const key in node) {
      const isLabel = /^(key|property|label|imported|exported)$/.test(key) && !node.computed
      if (isLabel || TYPE_KEYS.test(key)) continue
      visit(node[key], /^(id|params?|local)$/.test(key) ? declared : /^(right|key)$/.test(key) ? used : names)
    }
  }
  visit(programOf(file), used)
  return [...used].filter((name) => !declared.has(name))
}
