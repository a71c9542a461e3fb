import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe } from 'vitest'

const folder = join(dirname(fileURLToPath(import.meta.url)), '../../../../shared/corpus')

/** Real files by other people, kept outside the repository. Paths are relative to their folder. */
export interface Corpus {
  read(path: string): Uint8Array
  /** Each file of a format, with the figures that it should give. */
  expected<Figures>(format: string): [path: string, figures: Figures][]
}

const corpus: Corpus = {
  read: (path) => readFileSync(join(folder, path)),
  expected: (format) => Object.entries(JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'))[format]),
}

/** A `describe` for tests that need the corpus. Where it is absent they are skipped with a message. */
export function describeCorpus(title: string, defineTests: (corpus: Corpus) => void): void {
  const present = existsSync(join(folder, 'expected.json'))
  if (!present) console.warn(`Skipping "${title}": there is no corpus of real files at ${folder}.`)
  describe.skipIf(!present)(`corpus: ${title}`, () => {
    if (present) defineTests(corpus)
  })
}
