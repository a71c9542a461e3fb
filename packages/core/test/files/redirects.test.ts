import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { createWorld, resolvePath, resolveServedPath, TileMap } from 'playset/core'
import { parseSpriteSheet, parseTiledMap } from 'playset/formats'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { loadObj } from '../../src/formats/obj/load-obj.js'
import { rejectStandIn } from '../../src/base/files/reject-stand-in.js'

afterEach(() => vi.unstubAllGlobals())

/** Serves texts by path. One that starts with `->` is a redirect. */
async function serve(files: Record<string, string>) {
  const missed: string[] = []
  const server = createServer(({ url = '' }, response) => {
    const file = files[url]
    if (file === undefined) missed.push(url)
    if (file === undefined) response.writeHead(404).end()
    else if (file.startsWith('->')) response.writeHead(302, { location: file.slice(2) }).end()
    else response.end(file)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())

  const world = createWorld()
  const read = (url: string) => world.read(url)
  const text = async (url: string) => new TextDecoder().decode(await read(url))
  return { site: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, missed, read, text }
}

const obj = 'mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n'
const mtl = 'newmtl a\nmap_Kd ../skin.png\n'

test('two short links in one folder each find their own files, through a chain of them', async () => {
  const { site, missed, read, text } = await serve({
    '/1': '->/one/models/a.obj',
    '/2': '->/two/models/a.obj',
    ...Object.fromEntries(
      ['one', 'two'].flatMap((name) => [
        [`/${name}/models/a.obj`, obj],
        [`/${name}/models/a.mtl`, mtl],
        [`/${name}/skin.png`, name],
      ]),
    ),
  })
  const models = await Promise.all([loadObj(`${site}/1`, read), loadObj(`${site}/2`, read)])
  expect(await Promise.all(models.map(({ meshes }) => text(meshes[0].appearance!.map!.url)))).toEqual(['one', 'two'])
  expect(missed).toEqual([])
})

test.each([
  ['a signed URL', '/bucket/a.json?signature=1', []],
  ['a URL named by its content', '/bucket/0af3', []],
  ['a folder that lacks them', '/bucket/a.json', ['/bucket/a.png']],
])('after a redirect to %s, files beside the first URL are still found', async (_, target, misses) => {
  const sheet = JSON.stringify({ frames: { a: { frame: { x: 0, y: 0, w: 1, h: 1 } } }, meta: { image: 'a.png' } })
  const { site, missed, read, text } = await serve({ '/a.json': `->${target}`, [target]: sheet, '/a.png': 'pixels' })
  const file = `${site}/a.json`
  expect(await text(parseSpriteSheet(await read(file), { file }).imagePaths[0])).toBe('pixels')
  expect(missed).toEqual(misses)
})

test('a file that no redirected one names is asked for at its own URL, and one that is missing is named', async () => {
  const { site, text } = await serve({ '/new/a': '->/v1/a.txt', '/v1/a.txt': '', '/v1/b': 'old', '/new/b': 'new' })
  await text(`${site}/new/a`)
  expect(await text(`${site}/new/b`)).toBe('new')
  await expect(text(resolvePath(`${site}/new/a`, 'c'))).rejects.toThrow(`404 Not Found for ${site}/v1/c`)
  expect(resolveServedPath(`${site}/new/a`, 'https://example.invalid/c')).toBe(`${site}/v1/c`)
})

test('a map, its save and its hash are the same wherever it is served from', async () => {
  const size = { tilewidth: 16, tileheight: 16 }
  const map = JSON.stringify({
    type: 'map',
    width: 1,
    height: 1,
    ...size,
    tilesets: [{ firstgid: 1, source: '../sets/a.tsj' }],
    properties: [{ name: 'music', type: 'file', value: 'a.ogg' }],
    layers: [{ type: 'tilelayer', name: 'Ground', width: 1, height: 1, data: [1] }],
  })
  const image = { image: 'a.png', imagewidth: 16, imageheight: 16 }
  const tileset = JSON.stringify({ type: 'tileset', name: 'a', ...size, ...image, tilecount: 1, columns: 1 })
  const files: Record<string, string> = {}
  const { site, missed, read, text } = await serve(files)
  const src = `${site}/maps/a.tmj`
  const results = []
  for (const folder of ['/v1', '/v2', '']) {
    files['/maps/a.tmj'] = `->${folder}/maps/a.tmj`
    files[`${folder}/maps/a.tmj`] = map
    files[`${folder}/sets/a.tsj`] = tileset
    files[`${folder}/sets/a.png`] = files[`${folder}/maps/a.ogg`] = `in ${folder}`
    const { tilesets, properties } = await parseTiledMap(src, read)
    const urls = [tilesets[0].image!.path, properties.music as string]
    expect(await Promise.all(urls.map(text))).toEqual([`in ${folder}`, `in ${folder}`])
    const world = createWorld({ seed: 1, read })
    world.spawn([TileMap, { src }])
    await world.ready()
    world.step()
    results.push({ urls, hash: world.hash(), save: world.snapshot(), errors: world.assets.errors })
    world.dispose()
  }
  expect(results).toEqual([results[2], results[2], { ...results[2], errors: [] }])
  expect(missed).toEqual([])
})

test.each([
  ['/a.glb', 404, true],
  ['/a.glb', 403, true],
  ['a.glb', 404, false],
  ['//example.invalid/a.glb', 404, false],
])('the error for %s with a %i names the slash: %s', async (url, status, isNamed) => {
  vi.stubGlobal('fetch', () => Promise.resolve(new Response('', { status })))
  const message = await createWorld().read(url).catch(String)
  expect(String(message).includes('remove that slash')).toBe(isNamed)
})

test('a page in place of a file names the fix for a sub-folder, and for a route', () => {
  const page = new TextEncoder().encode('<!doctype html>')
  expect(() => rejectStandIn(page, '/a.glb')).toThrow('remove that slash')
  expect(() => rejectStandIn(page, 'a.glb')).toThrow('<base href="/">')
})
