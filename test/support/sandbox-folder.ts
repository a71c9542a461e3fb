import type { TestProject } from 'vitest/node'
import { createScratch } from './checkout.js'

declare module 'vitest' {
  interface ProvidedContext {
    sandboxFolder: string
  }
}

/** Gives all the test files of a run one folder, so that only the first to need the sandbox builds it. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const { path, remove } = await createScratch()
  project.provide('sandboxFolder', path)
  return remove
}
