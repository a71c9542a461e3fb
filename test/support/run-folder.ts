import type { TestProject } from 'vitest/node'
import { createScratch } from './checkout.js'

declare module 'vitest' {
  interface ProvidedContext {
    runFolder: string
  }
}

/** Gives all the test files of a run one folder, so that only the first to need the sandbox or the tarball builds it. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const { path, remove } = await createScratch()
  project.provide('runFolder', path)
  return remove
}
