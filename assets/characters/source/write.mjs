// `npm run art`: writes the characters' models and skins into the folder above.
import { mkdirSync, writeFileSync } from 'node:fs'
import { makeFiles } from './files.mjs'

for (const [path, bytes] of makeFiles()) {
  const file = new URL(`../${path}`, import.meta.url)
  mkdirSync(new URL('.', file), { recursive: true })
  writeFileSync(file, bytes)
  console.log(`${path}: ${bytes.length} bytes`)
}
