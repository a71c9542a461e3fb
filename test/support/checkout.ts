import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { cp, mkdir, mkdtemp, readdir, realpath, rm, symlink, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** The root of the checkout. */
export const root = fileURLToPath(new URL('../..', import.meta.url))

/** The environment of a user's shell: without what npm, Vitest and a git hook set for this checkout. */
const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package|lifecycle|config_local_prefix)|VITEST|NODE_(ENV|PATH)$|GIT_(DIR|INDEX|WORK))/.test(name),
  ),
)

/** Runs a command and gives its standard output. A failure's message holds all that it printed. */
export function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(command, args, { cwd, env: userEnv, maxBuffer: 2 ** 26 }, (error, stdout) => {
      if (error) reject(new Error(`${error.message}\n${stdout}`))
      else resolve(stdout)
    })
  })
}

/** Runs one of the checkout's tools, such as `tsc` or `vite`, in any folder. */
export function runTool(cwd: string, tool: string, ...args: string[]): Promise<string> {
  return run(cwd, join(root, 'node_modules/.bin', tool), ...args)
}

/** A new folder outside the checkout, and the way to delete it. */
export async function createScratch(): Promise<{ path: string; remove: () => Promise<void> }> {
  const path = await realpath(await mkdtemp(join(tmpdir(), 'playset-')))
  return { path, remove: () => rm(path, { recursive: true, force: true }) }
}

/** Writes files by relative path, an object as JSON. */
export async function writeFiles(folder: string, files: Record<string, string | object>): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true })
    await writeFile(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content))
  }
}

/** The paths, from the root, of the files that would be committed: tracked or new, and not ignored. */
export async function listFiles(): Promise<string[]> {
  const listed = await run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
  return [...new Set(listed.split('\0'))].filter((file) => file && existsSync(join(root, file)))
}

/** Copies the working tree, so that a test can build it and leave the checkout's own output alone. */
export async function copyCheckout(folder: string): Promise<void> {
  for (const file of await listFiles()) await cp(join(root, file), join(folder, file))
}

/** Lends the named packages of the checkout to a folder, at their locked versions and with no download. */
export async function linkPackages(folder: string, names: string[]): Promise<void> {
  for (const name of names) {
    const link = join(folder, 'node_modules', name)
    await mkdir(dirname(link), { recursive: true })
    await symlink(join(root, 'node_modules', name), link, 'junction')
  }
}

/** Lends all third-party packages. The workspaces' links are left out: they lead back to the checkout. */
export async function linkAllPackages(folder: string): Promise<void> {
  const names = await readdir(join(root, 'node_modules'))
  await linkPackages(
    folder,
    names.filter((name) => name === '.bin' || !(name.startsWith('.') || name === '@playset')),
  )
}

/** Makes a copy of the working tree that is ready to build, as if `npm ci --ignore-scripts` had run in it. */
export async function copyInstalledCheckout(folder: string): Promise<void> {
  await copyCheckout(folder)
  await linkAllPackages(folder)
  await mkdir(join(folder, 'node_modules/@playset'))
  for (const name of await readdir(join(folder, 'packages'))) {
    await symlink(join(folder, 'packages', name), join(folder, 'node_modules/@playset', name), 'junction')
  }
}
