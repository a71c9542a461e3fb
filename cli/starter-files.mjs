import { builtinModules } from 'node:module'
import { basename } from 'node:path'
import { packSelf, readFiles, readManifest } from './own-package.mjs'

const TEMPLATE = 'cli/starter'
const PEERS = ['@react-three/fiber', 'react', 'react-dom', 'three']
const TOOLS = [
  '@types/node',
  '@types/react',
  '@types/react-dom',
  '@types/three',
  '@vitejs/plugin-react',
  'oxlint',
  'typescript',
  'vite',
  'vitest',
]
const TAKEN_NAMES = new Set(['node_modules', 'favicon.ico', 'playset', ...PEERS, ...TOOLS, ...builtinModules])

/**
 * Everything in a new game, by relative path. Playset goes along as a tarball: it is on no registry, so a dependency by
 * version would install whatever else has that name.
 * @param {string} folder gives the game its name
 * @returns {Map<string, string | Uint8Array>}
 */
export function starterFiles(folder) {
  const { version, engines, devDependencies } = readManifest()
  const tarball = `vendor/playset-${version}.tgz`
  const name = toPackageName(basename(folder))
  /** @param {string[]} names */
  const testedVersions = (names) =>
    Object.fromEntries(Object.entries(devDependencies).filter(([key]) => names.includes(key)))
  const manifest = {
    name,
    private: true,
    type: 'module',
    engines,
    scripts: { dev: 'vite', build: 'tsc && vite build', preview: 'vite preview', test: 'vitest run', lint: 'oxlint' },
    dependencies: { playset: `file:${tarball}`, ...testedVersions(PEERS) },
    devDependencies: testedVersions(TOOLS),
  }

  const files = new Map()
  for (const { path, content } of readFiles(TEMPLATE)) {
    // npm leaves any file named .gitignore out of a package, and an .oxlintrc.json would apply to Playset's own lint.
    const target = path.slice(TEMPLATE.length + 1).replace(/^(gitignore|oxlintrc\.json)$/, '.$1')
    files.set(target, content.toString().replaceAll('my-game', name))
  }
  files.set('package.json', `${JSON.stringify(manifest, null, 2)}\n`)
  files.set(tarball, packSelf())
  return files
}

/**
 * The nearest name that npm accepts: "Café Racer!" gives "cafe-racer".
 * @param {string} text
 */
function toPackageName(text) {
  const name = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .replace(/[^a-z0-9._]+/g, '-')
    .slice(0, 214)
    .replace(/^[._-]+|[._-]+$/g, '')
  if (!name) return 'my-game'
  return TAKEN_NAMES.has(name) ? `${name}-game` : name
}
