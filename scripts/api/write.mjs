// `npm run api`: writes the API reference and the snapshot of the public surface.
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { root } from '../run.mjs'
import { readSurface } from './read-surface.mjs'
import { REFERENCE_FOLDER, referenceOf } from './reference.mjs'
import { SNAPSHOT_FILE, snapshotOf } from './snapshot.mjs'

const { items } = await readSurface()
const files = { ...(await referenceOf(items)), [SNAPSHOT_FILE]: snapshotOf(items) }

await rm(join(root, REFERENCE_FOLDER), { recursive: true, force: true })
await mkdir(join(root, REFERENCE_FOLDER))
for (const [path, text] of Object.entries(files)) await writeFile(join(root, path), text)
console.log(`Wrote ${REFERENCE_FOLDER}/ and ${SNAPSHOT_FILE}.`)
