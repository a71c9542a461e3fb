import { expect, test } from 'vitest'
import { bundledFiles } from '../support/bundled-files.js'

test('labels do not bring the cameras into a bundle', async () => {
  const files = await bundledFiles('Game', 'Label')
  expect(files).toContain('react/src/features/labels/label-drawer.ts')
  expect(files.filter((file) => file.includes('features/cameras/'))).toEqual([])
})
