import { join } from 'node:path'
import { createWorld, getTile, TileMap, type PlaysetError } from 'playset/core'
import { build, createServer, type InlineConfig } from 'vite'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { createScratch, writeFiles } from './support/checkout.js'
import { serveFolder } from './support/serve.js'

const map = (tileset: string) => `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="${tileset}"/>
 <layer id="1" name="Ground" width="2" height="1"><data encoding="csv">0,1</data></layer>
</map>`

const TILESET = `<?xml version="1.0" encoding="UTF-8"?>
<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <image source="rock.png" width="16" height="16"/>
</tileset>`

const app = await createScratch()
const config: InlineConfig = { root: app.path, configFile: false, logLevel: 'silent' }
const servers = { development: '', built: '' }
const closers: (() => Promise<void>)[] = [app.remove]

beforeAll(async () => {
  await writeFiles(app.path, {
    'index.html': '<!doctype html><script type="module" src="/src/main.js"></script>',
    'src/main.js': "import url from './maps/cave.tmx?url&no-inline'\ndocument.title = url",
    'src/maps/cave.tmx': map('rock.tsx'),
    'src/maps/rock.tsx': TILESET,
    'public/maps/cave.tmx': map('../tile sets/rock.tsx'),
    'public/maps/broken.tmx': map('gone.tsx'),
    'public/tile sets/rock.tsx': TILESET,
  })
  await build({ ...config, build: { rollupOptions: { output: { assetFileNames: 'src/maps/[name][extname]' } } } })
  const built = await serveFolder(join(app.path, 'dist'))
  const development = await createServer({ ...config, server: { host: '127.0.0.1', port: 0, ws: false } })
  closers.unshift(built.close, () => development.close())
  await development.listen()
  Object.assign(servers, { development: development.resolvedUrls!.local[0], built: built.url })
})

afterAll(async () => {
  for (const close of closers) await close()
})

/** With the default `read`, which fetches. */
async function load(src: string) {
  const errors: PlaysetError[] = []
  const world = createWorld({ onError: (error) => errors.push(error) })
  onTestFinished(() => world.dispose())
  const entity = world.spawn([TileMap, { src }])
  await world.ready()
  return { tileset: getTile(world, entity, 'Ground', 1, 0)?.tileset, errors: errors.map(({ message }) => message) }
}

const MODES = ['development', 'built'] as const

test.for(MODES)('%s: a .tsx tileset under public/ loads', async (mode) => {
  expect(await load(`${servers[mode]}maps/cave.tmx`)).toEqual({ tileset: 'rock', errors: [] })
})

test.for(MODES)('%s: one among the sources gets an error that says where to put it', async (mode) => {
  const { errors } = await load(`${servers[mode]}src/maps/cave.tmx`)
  expect(errors).toEqual([expect.stringMatching(/cave\.tmx.*rock\.tsx.*under public\//)])
})

test.for(MODES)('%s: a missing one is named', async (mode) => {
  const { errors } = await load(`${servers[mode]}maps/broken.tmx`)
  expect(errors).toEqual([expect.stringMatching(/broken\.tmx.*gone\.tsx.*letter case/)])
})
