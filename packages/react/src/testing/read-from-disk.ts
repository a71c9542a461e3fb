import { fetchBytes } from '#core/kernel/assets/read.js'

interface NodeProcess {
  getBuiltinModule?(name: 'node:fs'): { existsSync(path: string): boolean; readFileSync(path: string): Uint8Array }
}

/** Finds a URL's file as Vite would serve it: under `public/`, then in the project. In a browser it fetches. */
export async function readFromDisk(url: string): Promise<Uint8Array | ArrayBuffer> {
  const files = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.('node:fs')
  if (!files || /^(https?|data|blob):/.test(url)) return fetchBytes(url)
  const path = decodeURIComponent(url.replace(/[?#].*/, '').replace(/^(file:\/\/|\/@fs)/, ''))
  const found = [`public/${path}`, `./${path}`, path].find((candidate) => files.existsSync(candidate))
  if (found === undefined) throw new Error('it is not under public/ or the working folder, and no "read" was given')
  return files.readFileSync(found)
}
