import { Entity, MeshRenderer, Transform, useAssets } from 'playset'
import { expect, test } from 'vitest'
import { pngOf, readFrom, SQUARE_OBJ, texturedSquare } from '../support/files.js'
import { FlatLight, FrontCamera, mountGame } from '../support/mount.js'
import { distance, type Picture } from '../support/picture.js'

const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
]

function Status() {
  const { loaded, total, errors } = useAssets()
  return `${loaded}/${total} ${errors.map(({ url }) => url).join()}`.trim()
}

async function mountStudio(files: Record<string, string | Uint8Array>, src = '/square.obj') {
  const { read, asked } = readFrom(files)
  const scene = (
    <>
      <FrontCamera span={2} />
      <FlatLight />
    </>
  )
  const game = await mountGame(scene, { read, hud: <Status /> })
  return { ...game, asked, entity: game.world.spawn([MeshRenderer, { src }]) }
}

/** Top left, top right, bottom left, bottom right. */
const quarters = (picture: Picture) => [picture.at(16, 16), picture.at(48, 16), picture.at(16, 48), picture.at(48, 48)]

test('a texture is the right way up and round, and `color` multiplies it', async () => {
  const game = await mountStudio(await texturedSquare())
  expect(quarters(await game.loaded())).toEqual([RED, GREEN, BLUE, WHITE])
  game.world.set(game.entity, MeshRenderer, { color: 'yellow' })
  expect(quarters(game.frame())).toEqual([RED, GREEN, [0, 0, 0], [255, 255, 0]])
})

test.each([
  ['-o 0.5 0', [GREEN, RED, WHITE, BLUE]],
  ['-o 0 0.5', [BLUE, WHITE, RED, GREEN]],
  ['-s 0.5 0.5', [BLUE, BLUE, BLUE, BLUE]],
  ['-s 0.5 0.5 -o 0.5 0.5', [GREEN, GREEN, GREEN, GREEN]],
  ['-clamp on -o 0.5 0', [GREEN, GREEN, WHITE, WHITE]],
])('the map options %s apply', async (options, expected) => {
  const game = await mountStudio(await texturedSquare(options))
  expect(quarters(await game.loaded())).toEqual(expected)
})

test('a texture keeps its mid tones, is cut out where clear, and shows under a black Kd', async () => {
  const game = await mountStudio({
    '/square.obj': SQUARE_OBJ,
    '/square.mtl': 'newmtl paint\nKd 0 0 0\nmap_Kd square.png',
    '/square.png': await pngOf([['#4080c0', 'transparent']]),
  })
  const picture = await game.loaded()
  expect([picture.at(16, 32), picture.isCovered(48, 32)]).toEqual([[64, 128, 192], false])
})

test('each material has its colour, and is one draw however many groups and entities use it', async () => {
  const game = await mountStudio({
    '/square.obj': `mtllib square.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv 0 0 0
      g a\nusemtl warm\nf 1 2 5\ng b\nusemtl cold\nf 2 3 5\ng c\nusemtl warm\nf 3 4 5\ng d\nusemtl cold\nf 4 1 5`,
    '/square.mtl': 'newmtl warm\nKd 1 0.4 0\nnewmtl cold\nKd 0 0.2 1',
  })
  game.world.spawn([MeshRenderer, { src: '/square.obj' }])
  const picture = await game.loaded()
  expect([picture.at(32, 8), picture.at(32, 56), picture.at(8, 32), game.draws()]).toEqual([
    [255, 102, 0],
    [255, 102, 0],
    [0, 51, 255],
    2,
  ])
})

test('a see-through material blends with what is behind it', async () => {
  const game = await mountStudio({ '/square.obj': SQUARE_OBJ, '/square.mtl': 'newmtl paint\nKd 1 0 0\nd 0.5' })
  game.world.spawn([MeshRenderer, { color: 'blue' }], [Transform, { position: [0, 0, -2] }])
  expect(distance((await game.loaded()).centre, [128, 0, 128])).toBeLessThan(2)
})

test('vertex colours show', async () => {
  const game = await mountStudio({
    '/square.obj': `v -1 -1 0 1 0.4 0\nv 1 -1 0 1 0.4 0\nv 1 1 0 1 0.4 0\nf 1 2 3
      v -1 -1 0 0 0 1\nv 1 1 0 0 0 1\nv -1 1 0 0 0 1\nf 4 5 6`,
  })
  const picture = await game.loaded()
  expect([picture.at(48, 48), picture.at(16, 16)]).toEqual([[255, 102, 0], BLUE])
})

test('a model is read once, shared, and freed after its last user', async () => {
  const { world, entity, asked, renderer, loaded, frame, draws, box } = await mountStudio(await texturedSquare())
  const onGpu = () => ({ ...renderer.info.memory, programs: renderer.info.programs!.length })
  const nothing = onGpu()
  await loaded()
  const second = world.spawn([MeshRenderer, { src: '/square.obj' }])
  await loaded()
  expect([asked, draws()]).toEqual([['/square.obj', '/square.mtl', '/square.png'], 1])
  expect(onGpu()).toEqual({ geometries: 1, textures: nothing.textures + 1, programs: 1 })

  world.destroy(entity)
  expect(frame().covered).toBe(64 * 64)
  world.remove(second, MeshRenderer)
  expect([frame().covered, onGpu()]).toEqual([0, nothing])
  await expect.poll(() => box.textContent).toBe('0/0')

  world.add(second, MeshRenderer, { src: '/square.obj' })
  expect(quarters(await loaded())).toEqual([RED, GREEN, BLUE, WHITE])
})

test('a level that restarts keeps its models', async () => {
  const { read, asked } = readFrom(await texturedSquare())
  const level = (key: number) => (
    <Entity key={key}>
      <MeshRenderer src="/square.obj" />
    </Entity>
  )
  const game = await mountGame(level(1), { read })
  const before = await game.loaded()
  game.rerender(level(2))
  expect([game.frame().differences(before), before.covered > 0, asked.length]).toEqual([0, true, 3])
})

test('a model that is dropped while it loads leaves nothing behind', async () => {
  const files = { ...(await texturedSquare()), '/first.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3' }
  // The first model brings the code, so that the second starts to load at once.
  const game = await mountStudio(files, '/first.obj')
  await game.loaded()
  game.world.set(game.entity, MeshRenderer, { src: '/square.obj' })
  game.frame()
  game.world.set(game.entity, MeshRenderer, { src: '', shape: 'plane' })
  game.frame()
  await expect.poll(() => game.asked.length).toBe(4)
  expect([game.frame().covered, game.renderer.info.memory.geometries, game.errors]).toEqual([32 * 32, 1, []])
})

test.each([
  ['a missing model', '/square.obj', undefined, false],
  ['an error page for the model', '/square.obj', '<!doctype html><title>Not found</title>', false],
  ['a missing material library', '/square.mtl', undefined, true],
  ['a missing texture', '/square.png', undefined, true],
  ['a broken texture', '/square.png', 'not a picture', true],
])('%s is reported once, and the game goes on', async (_, url, content, isDrawn) => {
  const game = await mountStudio({ ...(await texturedSquare()), [url]: content! })
  game.world.spawn([MeshRenderer, { color: 'red' }])
  await game.loaded()
  game.world.spawn([MeshRenderer, { src: '/square.obj' }])
  for (let i = 0; i < 3; i++) game.frame(1 / 60)
  const picture = await game.loaded()
  expect(game.errors.map((error) => [error.url, error.message.includes(url)])).toEqual([[url, true]])
  await expect.poll(() => game.box.textContent).toBe(`1/1 ${url}`)
  expect([game.world.tick, picture.centre, picture.at(4, 4)]).toEqual([3, RED, isDrawn ? WHITE : [0, 0, 0]])
})
