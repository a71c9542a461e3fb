import { createHash } from 'node:crypto'
import { parsePcx } from 'playset/formats'
import { expect, it } from 'vitest'
import { describeCorpus } from '../corpus.js'

describeCorpus('PCX', (corpus) => {
  it.each(corpus.expected<{ width: number; height: number; rgbaSha256: string }>('pcx'))('%s', (path, figures) => {
    const { width, height, rgba } = parsePcx(corpus.read(path), { file: path })
    expect(figures).toMatchObject({ width, height, rgbaSha256: createHash('sha256').update(rgba).digest('hex') })
  })
})
