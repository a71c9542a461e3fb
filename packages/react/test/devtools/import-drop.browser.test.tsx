import {
  Camera2D,
  Entity,
  FollowCamera,
  FreeCamera,
  Md2Character,
  MeshRenderer,
  OrbitCamera,
  Sprite,
  Transform,
} from 'playset'
import type { ReactNode } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { page } from 'vitest/browser'
import { internalsOf } from '#core/kernel/world/world.js'
import skinUrl from '../../../../assets/characters/heroine/heroine.pcx?url'
import bodyUrl from '../../../../assets/characters/heroine/tris.md2?url'
import weaponUrl from '../../../../assets/characters/heroine/weapon.md2?url'
import weaponSkinUrl from '../../../../assets/characters/heroine/weapon.pcx?url'
import { layer, level, projectFile, tile } from '../../../core/test/ldtk/build-project.js'
import { CopyJsx } from '../../src/devtools/export/copy-jsx.js'
import { writeJsx } from '../../src/devtools/export/write-jsx.js'
import { ImportDrop } from '../../src/devtools/import/import-drop.js'
import { importFiles } from '../../src/devtools/import/import-files.js'
import { Selection } from '../../src/devtools/selection.js'
import { Frames } from '../../src/render/view/frames.js'
import { pngOf, readFrom, SQUARE_OBJ } from '../support/files.js'
import { FlatLight, mountBox, mountGame, type MountOptions } from '../support/mount.js'

type Files = Record<string, string | Uint8Array>

const fileOf = (path: string, content: Files[string]) => new File([content as BlobPart], path.split('/').pop()!)
const bytesOf = async (url: string) => new Uint8Array(await (await fetch(url)).arrayBuffer())

function drag(type: string, target: Element, files: Files): DragEvent {
  const dataTransfer = new DataTransfer()
  for (const [name, content] of Object.entries(files)) dataTransfer.items.add(fileOf(name, content))
  const { left, top, width, height } = target.getBoundingClientRect()
  const place = { clientX: left + width / 2, clientY: top + height / 2 }
  const event = new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true, ...place })
  target.dispatchEvent(event)
  return event
}

async function mountEditor(scene?: ReactNode, options?: MountOptions) {
  const game = await mountGame(
    <>
      <FlatLight />
      {scene}
    </>,
    options,
  )
  game.frame()
  const [view] = game.world.service(Frames).views
  const selection = new Selection(game.world)
  const added: Entity[] = []
  mountBox().render(
    <>
      <ImportDrop view={view} selection={selection} onAdded={(entity) => added.push(entity)} />
      <CopyJsx view={view} selection={selection} />
    </>,
  )
  const notice = () => game.box.querySelector('[aria-label=Import]')
  return {
    ...game,
    view,
    selection,
    added,
    /** Gives what the notice says in the end. */
    async drop(files: Files): Promise<string> {
      notice()?.querySelector('button')?.click()
      await expect.poll(notice, { interval: 5 }).toBeNull()
      expect(drag('drop', game.canvas, files).defaultPrevented).toBe(true)
      await expect.poll(() => notice()?.querySelector('button'), { interval: 5 }).toBeTruthy()
      return notice()!.textContent
    },
    /** The share of the view in which a colour channel is the only bright one, once the camera has come to rest. */
    async share(channel: 0 | 1 | 2): Promise<number> {
      await game.loaded()
      for (let i = 0; i < 6; i++) game.frame(0.25)
      const copy = new OffscreenCanvas(64, 64).getContext('2d')!
      copy.drawImage(game.canvas, 0, 0)
      const { data } = copy.getImageData(0, 0, 64, 64)
      let count = 0
      for (let i = 0; i < data.length; i += 4)
        count += Number([0, 1, 2].every((c) => data[i + c] > 128 === (c === channel)))
      return count / 64 / 64
    },
  }
}

const square = async (color: string, map = 'square.png'): Promise<Files> => ({
  'Square.OBJ': SQUARE_OBJ,
  'SQUARE.mtl': `newmtl paint\nmap_Kd ${map}\n`,
  'Square.PNG': await pngOf([[color]]),
})

test('an OBJ finds its files in any case, and a changed one of the same name is shown anew', async () => {
  const game = await mountEditor()
  const said = await game.drop(await square('#f00', 'Textures\\square.png'))
  expect(said).toContain('Square.PNG goes to public/imported/square/Textures/square.png')
  expect(game.added).toEqual([game.selection.entity])
  expect(await game.share(0)).toBeGreaterThan(0.03)
  expect(writeJsx(internalsOf(game.world))).toContain('<MeshRenderer src="imported/square/Square.OBJ" />')

  await game.drop(await square('#0f0'))
  expect(await game.share(1)).toBeGreaterThan(0.02)
  // The earlier one keeps its own texture, though the new one may stand partly before it.
  expect(await game.share(0)).toBeGreaterThan(0)
  expect(game.errors).toEqual([])
})

test.each([
  ['an orbit', <OrbitCamera key="" distance={200} />],
  ['a free', <FreeCamera key="" />],
  ['a following', <FollowCamera key="" target="wall" />],
  ['a 2D', <Camera2D key="" height={180} />],
])('%s camera shows a huge model and an image, also with a wall in the way', async (_, camera) => {
  const game = await mountEditor(
    <>
      <Entity>
        <Transform position={[0, 3, 9]} />
        {camera}
      </Entity>
      <Entity name="wall">
        <Transform scale={[60, 60, 1]} />
        <MeshRenderer />
      </Entity>
    </>,
  )
  await game.share(0)
  await game.drop({
    ...(await square('#f00')),
    'Square.OBJ': SQUARE_OBJ.replace(/^v .*/gm, (line) => line.replaceAll('1', '900')),
  })
  const share = await game.share(0)
  expect(share).toBeGreaterThan(0.02)
  expect(share).toBeLessThan(0.8)
  await game.drop({ 'a #1 100%.png': await pngOf([['#00f']]) })
  expect(game.world.has(game.added[1], Sprite)).toBe(true)
  expect(await game.share(2)).toBeGreaterThan(0.005)
  expect(game.errors).toEqual([])
})

test('an MD2 gets its skin and its weapon', async () => {
  const game = await mountEditor()
  const [body, skin, weapon, weaponSkin] = await Promise.all([bodyUrl, skinUrl, weaponUrl, weaponSkinUrl].map(bytesOf))
  await game.drop({ 'Weapon.md2': weapon, 'weapon.pcx': weaponSkin, 'tris.md2': body, 'Heroine.PCX': skin })
  expect(game.added.map((entity) => game.world.nameOf(entity))).toEqual(['Heroine'])
  const character = game.world.get(game.added[0], Md2Character)
  expect([character.skin, character.weapon, character.weaponSkin].map((url) => url.split('/').pop())).toEqual([
    'Heroine.PCX',
    'Weapon.md2',
    'weapon.pcx',
  ])
  await expect.poll(() => game.loaded().then(game.draws)).toBe(2)
  expect(game.errors).toEqual([])
})

const TRIANGLE = new Uint8Array(new Float32Array([-1, 0, 0, 1, 0, 0, 0, 2, 0]).buffer)
const GLTF = JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0, scale: [100, 100, 100] }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
  materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, 1], metallicFactor: 0 } }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-1, 0, 0], max: [1, 2, 0] }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri: 'data/my%20tree.bin', byteLength: 36 }],
})

test('a glTF finds its buffer, and is brought to size', async () => {
  const game = await mountEditor()
  expect(await game.drop({ 'tree.gltf': GLTF, 'My Tree.bin': TRIANGLE })).toContain('Added tree')
  expect(game.world.get(game.added[0], Transform).scale.y).toBe(0.01)
  expect(await game.share(1)).toBeGreaterThan(0.01)
})

test('a bad file shows its error as text, and changes nothing', async () => {
  const game = await mountEditor(
    <Entity>
      <OrbitCamera />
    </Entity>,
  )
  await game.share(0)
  const { revision } = game.world
  for (const name of ['<img src=x>.md2', 'bad.glb', 'bad.png', 'bad.obj', 'notes.txt']) {
    expect(await game.drop({ [name]: 'not what it says' })).toMatch(new RegExp(`Nothing was added.*${name}`))
  }
  expect(await game.drop({ 'tree.gltf': GLTF })).toMatch(/Nothing was added.*my.*tree\.bin/)
  expect(game.box.querySelector('img')).toBeNull()
  expect([game.world.revision, game.added, game.errors]).toEqual([revision, [], []])
})

test("a game's own read goes on, and another game sees none of the files", async () => {
  const { read, asked } = readFrom({ '/own.txt': 'own' })
  const [one, other] = [await mountEditor(null, { read }), await mountEditor(null, { read })]
  await one.drop(await square('#f00'))
  expect(await one.share(0)).toBeGreaterThan(0.03)
  expect([asked, other.added]).toEqual([[], []])
  expect(await one.world.read('/own.txt')).toHaveLength(3)
  other.world.spawn([MeshRenderer, { src: one.world.get(one.added[0], MeshRenderer).src }])
  expect(await other.share(0)).toBe(0)
  expect(other.errors).toHaveLength(1)
})

test('a folder keeps its layout, and a path that climbs out of it is given room', async () => {
  const game = await mountEditor()
  const files = {
    'Kit/a/square.obj': SQUARE_OBJ,
    'Kit/a/square.mtl': 'newmtl paint\nmap_Kd ../../red/paint.png',
    'Kit/a/._square.obj': 'litter',
    'Kit/blue/paint.png': await pngOf([['#00f']]),
    'Kit/red/paint.png': await pngOf([['#f00']]),
  }
  const byPath = new Map(Object.entries(files).map(([path, content]) => [path, fileOf(path, content)]))
  const { entities, problems } = await importFiles(game.view, byPath, {
    onProgress() {},
    signal: new AbortController().signal,
  })
  expect(problems).toEqual([])
  expect(entities.map((entity) => game.world.get(entity, MeshRenderer).src)).toEqual([
    'imported/kit/model/a/square.obj',
  ])
  expect(await game.share(0)).toBeGreaterThan(0.03)
})

test('a drop that the page takes, or that misses the view, is left alone', async () => {
  const game = await mountEditor()
  const files = await square('#f00')
  expect(drag('dragover', game.canvas, files).defaultPrevented).toBe(true)
  await expect.element(page.getByText('Drop to add')).toBeInTheDocument()
  expect(drag('dragover', document.body, files).defaultPrevented).toBe(false)
  game.box.addEventListener('drop', (event) => event.preventDefault(), { once: true })
  drag('drop', game.canvas, files)
  await game.drop({ 'later.png': await pngOf([['#00f']]) })
  expect(game.added.map((entity) => game.world.nameOf(entity))).toEqual(['later'])
})

test('Copy as JSX goes to the clipboard, or to a text box where that is refused', async () => {
  await mountEditor(<Entity name="crate" />)
  const writeText = vi
    .spyOn(navigator.clipboard, 'writeText')
    .mockResolvedValueOnce()
    .mockRejectedValue(new Error('no'))
  onTestFinished(() => writeText.mockRestore())
  const button = page.getByRole('button', { name: 'Copy scene as JSX' }).element() as HTMLElement
  button.click()
  await expect.element(page.getByText(/^Copied \d+ lines/)).toBeInTheDocument()
  expect(writeText.mock.calls[0][0]).toContain('<Entity name="crate" />')
  button.click()
  await expect.element(page.getByLabelText('JSX source')).toHaveValue(writeText.mock.calls[0][0])
})

test('an LDtk project becomes a map, with its level file and its tileset', async () => {
  const game = await mountEditor()
  const gridTiles = Array.from({ length: 16 }, (_, i) => tile((i % 4) * 16, (i >> 2) * 16, 0))
  await game.drop({
    'world.ldtk': projectFile([level('A', null, { externalRelPath: 'world/A.ldtkl' })]),
    'A.ldtkl': JSON.stringify(level('A', [layer('Decor', 'Tiles', { gridTiles })])),
    'tiles #1.png': await pngOf([['#f00']]),
  })
  await game.world.ready()
  expect(await game.share(0)).toBeGreaterThan(0.02)
  expect(writeJsx(internalsOf(game.world))).toContain('<TileMap src="imported/world/world.ldtk" />')
  expect(game.errors).toEqual([])
})

test('on a split screen, a model lands under the drop, by the camera there', async () => {
  const game = await mountEditor(
    <>
      <Entity>
        <Camera2D height={8} viewport={{ width: '25%' }} />
      </Entity>
      <Entity>
        <Transform position={[1000, 0, 0]} />
        <Camera2D height={8} viewport={{ left: '25%' }} />
      </Entity>
    </>,
  )
  await game.drop(await square('#f00'))
  expect(Math.abs(game.world.worldPosition(game.added[0]).x - 999)).toBeLessThan(1)
})
