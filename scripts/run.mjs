import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

/** The root of the checkout. */
export const root = fileURLToPath(new URL('..', import.meta.url))

/**
 * Runs a command in the root, showing its output, and says whether it succeeded.
 * @param {string} command
 * @param {string[]} args free of spaces and quotes: Windows needs a shell to start npm
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(command, args, options) {
  const shell = process.platform === 'win32'
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', shell, ...options })
  if (error) console.error(`Could not run ${command}: ${error.message}`)
  return status === 0
}
