// `npm run art`: writes the files that the scripts in each `source` folder make.
import { mkdirSync, writeFileSync } from 'node:fs'

for (const folder of ['2d', 'adventure', 'arena', 'rigged', 'sounds']) {
  const { makeFiles } = await import(`./${folder}/source/files.mjs`)
  for (const [path, bytes] of makeFiles()) {
    const file = new URL(`${folder}/${path}`, import.meta.url)
    mkdirSync(new URL('.', file), { recursive: true })
    writeFileSync(file, bytes)
    console.log(`${folder}/${path}: ${bytes.length} bytes`)
  }
}
