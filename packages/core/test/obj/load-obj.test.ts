import { expect, it } from 'vitest'
import { loadObj } from '../../src/formats/obj/load-obj.js'
import { bytes, CORNERS } from './fixtures.js'

/** Loads the first of the files. */
async function load(files: Record<string, string>) {
  const requests: string[] = []
  const loaded = await loadObj(Object.keys(files)[0], async (url) => {
    requests.push(url)
    if (!(url in files)) throw new Error('404')
    return bytes(files[url])
  })
  return { ...loaded, requests }
}

const model = (libraries: string, ...materials: string[]) =>
  `mtllib ${libraries}\n${CORNERS}${materials.map((name) => `usemtl ${name}\nf 1 2 3\n`).join('')}`

it('joins meshes with the materials of several libraries, and finds textures beside their library', async () => {
  const { meshes, problems } = await load({
    '/art/ship.obj?v=2': model('looks\\my hull.mtl glass.mtl', 'hull', 'GLASS', 'undefined'),
    '/art/looks/my hull.mtl': 'newmtl hull\nmap_Kd maps\\100% steel #2.png',
    '/art/glass.mtl': 'newmtl glass\nd 0.5\nnewmtl hull',
  })
  expect(problems).toEqual([])
  expect(meshes.map((mesh) => mesh.appearance?.name)).toEqual(['hull', 'glass', undefined])
  expect(meshes[0].appearance!.map!.url).toBe('/art/looks/maps/100%25 steel %232.png')
})

it('reports missing and broken libraries, and uses the rest', async () => {
  const { meshes, problems } = await load({
    'ship.obj': model('gone.mtl page.mtl good.mtl', 'hull'),
    'page.mtl': '<!doctype html><div id="root"></div>',
    'good.mtl': 'newmtl hull\nKd 1 0 0',
  })
  expect(problems.map(({ code, url }) => [code, url])).toEqual([
    ['ASSET_FAILED', 'gone.mtl'],
    ['FILE_IS_HTML', 'page.mtl'],
  ])
  expect(meshes[0].appearance!.color).toEqual([1, 0, 0])
})

it('keeps absolute names beside the model, and reads each library once', async () => {
  const { meshes, requests } = await load({
    'https://game.test/art/ship.obj': model('https://other.test/x/ship.mtl C:\\work\\ship.mtl', 'hull'),
    'https://game.test/art/ship.mtl': 'newmtl hull\nmap_Kd //other.test/steel.png',
  })
  expect(requests).toEqual(['https://game.test/art/ship.obj', 'https://game.test/art/ship.mtl'])
  expect(meshes[0].appearance!.map!.url).toBe('https://game.test/art/steel.png')
})

it('reads at most 256 libraries', async () => {
  const names = Array.from({ length: 300 }, (_, i) => `${i}.mtl`).join(' ')
  const { requests, problems } = await load({ 'ship.obj': model(names, 'hull') })
  expect(requests).toHaveLength(1 + 256)
  expect(problems.at(-1)!.code).toBe('OBJ_TOO_LARGE')
})

it('fails when the model itself is missing or broken', async () => {
  const missing = loadObj('ship.obj', () => Promise.reject(new Error('404')))
  await expect(missing).rejects.toMatchObject({ code: 'ASSET_FAILED', url: 'ship.obj' })
  await expect(load({ 'ship.obj': '<html>' })).rejects.toMatchObject({ code: 'FILE_IS_HTML', url: 'ship.obj' })
})
