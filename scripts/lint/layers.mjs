// The layers of the two packages, and what each may import. docs/architecture.md explains them.
import { posix } from 'node:path'

/** A layer imports only from itself and those before it. @type {Record<string, string[]>} */
const LAYERS = {
  core: ['base', 'formats', 'kernel', 'services', 'features'],
  react: ['render', 'bindings', 'features', 'hosts', 'devtools', 'testing'],
}

/**
 * The files that hold nothing but public exports of the engine, each with the last layer that it draws on.
 * @type {Record<string, Record<string, string | undefined>>}
 */
const PUBLIC_FILES = {
  core: { 'formats.js': 'formats', 'engine.js': 'services' },
  react: { 'engine.js': 'bindings', 'bindings/index.js': 'bindings' },
}

/**
 * Where a file stands. One in no layer, such as an entry point, comes after them all.
 * @param {string} path From the root of the checkout.
 */
function placeOf(path) {
  const match = /^packages\/(core|react)\/src\/(.*)\.[jt]sx?$/.exec(path)
  if (!match) return undefined
  const [, pack, stem] = match
  const [folder, subfolder] = stem.split('/')
  const publicLayer = PUBLIC_FILES[pack][`${stem}.js`]
  const layer = publicLayer ?? (subfolder && folder)
  const feature = layer === 'features' ? subfolder : undefined
  return {
    pack,
    layer,
    rank: layer ? LAYERS[pack].indexOf(layer) : Infinity,
    feature,
    isPublic: publicLayer !== undefined || stem === `features/${feature}/index`,
  }
}

/**
 * What is wrong with an import, if anything. Types and lazy imports count like any other.
 * @param {string} file From the root of the checkout, with forward slashes.
 * @param {string} specifier
 * @returns {string | undefined}
 */
export function layerViolation(file, specifier) {
  const from = placeOf(file)
  if (!from || !/^[.#]/.test(specifier)) return undefined
  if (from.rank < 0) return `"${from.layer}" is no layer. Put the file into one of: ${LAYERS[from.pack].join(', ')}.`

  const namesCore = /^#core(\/|$)/.test(specifier)
  const target = namesCore
    ? `packages/core/src/${specifier.slice('#core/'.length) || 'index.js'}`
    : posix.join(posix.dirname(file), specifier)
  const to = placeOf(target)
  if (!to || (namesCore ? from.pack === 'core' : to.pack !== from.pack)) {
    return 'A package imports only its own source, and the React package also "#core".'
  }

  if (to.pack === from.pack && to.rank > from.rank) {
    return `The layer "${from.layer}" cannot import ${to.layer ? `from "${to.layer}"` : 'an entry point'}, which comes after it.`
  }
  if (to.pack !== from.pack && to.feature && from.rank < LAYERS.react.indexOf('features')) {
    return `The layer "${from.layer}" knows no feature, so it cannot import from "${to.feature}".`
  }
  if (from.feature && to.feature !== from.feature && !to.isPublic && specifier !== '#core') {
    const allowed = [...Object.keys(PUBLIC_FILES[from.pack]), "another feature's index.js"].join(', ')
    const core = from.pack === 'react' ? ', #core, #core/formats.js and its own half in core' : ''
    return `A feature uses only what a game can import: ${allowed}${core}. If it needs more, make that public.`
  }
  return undefined
}
