import { Animator, DirectionalLight, Entity, Md2Character, MeshRenderer, Transform } from 'playset'
import { parseMd2 } from 'playset/formats'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { buildMd2 } from '../../../core/test/md2/build-md2.js'
import { buildPcx } from '../../../core/test/pcx/build-pcx.js'
import { pngOf, readFrom } from '../support/files.js'
import { FlatLight, FrontCamera, mountGame } from '../support/mount.js'
import type { Picture } from '../support/picture.js'

const [RED, GREEN, BLUE, WHITE, NEUTRAL] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [180, 180, 180],
]
const SIZE = 128
const TICK = 1 / 60

/** A square of side 20 that faces +Z, with its centre at each frame's x. */
const squares = (frames: Record<string, number>, { y = 0, skins = [] as string[] } = {}) =>
  buildMd2({
    frames: Object.entries(frames).map(([name, x]) => ({
      name,
      positions: [x - 10, y - 10, 0, x + 10, y - 10, 0, x + 10, y + 10, 0, x - 10, y + 10, 0],
    })),
    triangles: [0, 1, 2, 0, 2, 3],
    uvs: [0, 1, 1, 1, 1, 0, 0, 0],
    skins,
  })

const POSES = { slide1: 0, slide2: 48, slide3: -48, left: -48, right: 48, middle: 0 }
const FILES = {
  '/body.md2': squares(POSES),
  '/weapon.md2': squares({ slide1: 0, slide2: 48, slide3: -48, left: -48 }, { y: 30 }),
  '/red.pcx': buildPcx([[RED]]),
  '/green.pcx': buildPcx([[GREEN]]),
  '/white.pcx': buildPcx([[WHITE]]),
}

/** A view in which one file unit is one pixel, unless `span` says otherwise. */
async function mountStudio(files: Record<string, string | Uint8Array> = {}, { span = SIZE / 64, isLit = false } = {}) {
  const { read, asked } = readFrom({ ...FILES, ...files })
  const light = isLit ? (
    <Entity>
      <DirectionalLight direction={[-0.5, -0.4, -1]} />
    </Entity>
  ) : (
    <FlatLight />
  )
  const scene = (
    <>
      <FrontCamera span={span} />
      {light}
    </>
  )
  const game = await mountGame(scene, { read, size: SIZE })
  const spawn = (character = {}, animator = {}, transform = {}) =>
    game.world.spawn(
      [Md2Character, { src: '/body.md2', skin: '/red.pcx', scale: 1 / 64, origin: [0, 0, 0], ...character }],
      [Animator, animator],
      [Transform, transform],
    )
  async function loaded() {
    await game.world.ready()
    // A weapon's listed skin is asked for only once the weapon has loaded.
    await game.loaded()
    return game.loaded()
  }
  return { ...game, asked, spawn, loaded }
}

/** The box round what was drawn, or round one colour, in pixels from the centre with y up. */
function boxOf(picture: Picture, color?: number[]) {
  const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity }
  picture.count((x, y) => {
    if (!picture.isCovered(x, y) || (color && String(picture.at(x, y)) !== String(color))) return false
    box.left = Math.min(box.left, x - SIZE / 2)
    box.right = Math.max(box.right, x + 1 - SIZE / 2)
    box.bottom = Math.min(box.bottom, SIZE / 2 - y - 1)
    box.top = Math.max(box.top, SIZE / 2 - y)
    return true
  })
  return box
}

const xOf = (picture: Picture, color?: number[]) => boxOf(picture, color).left + 10
const largestStep = (xs: number[]) => Math.max(...xs.slice(1).map((x, i) => Math.abs(x - xs[i])))

describe('poses', () => {
  test.each([1, -1])('a mid-frame pose is a blend made on the CPU, lit as a mesh is, at x scale %d', async (x) => {
    const triangles = [0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5]
    const frames = [
      { name: 'a1', positions: [50, 0, 0, -30, 0, 0, 0, 40, 0, 0, -50, 0, 0, 0, 40, 0, 0, -40] },
      { name: 'a2', positions: [30, 30, -20, -55, -9, 20, -20, 55, 9, 20, -30, 0, 20, 9, 20, -9, 0, -50] },
    ]
    const bytes = buildMd2({ frames, triangles })
    const model = parseMd2(bytes)
    const lines = (kind: string, a: Float32Array, b: Float32Array, scale: number) =>
      [0, 3, 6, 9, 12, 15].map(
        (at) => `${kind} ${[at, at + 1, at + 2].map((i) => (a[i] * 0.7 + b[i] * 0.3) * scale).join(' ')}`,
      )
    const unit = (line: string) => {
      const xyz = line.split(' ').slice(1).map(Number)
      return `vn ${xyz.map((value) => value / Math.hypot(...xyz)).join(' ')}`
    }
    const obj = [
      ...lines('v', model.framePositions(0), model.framePositions(1), 1 / 64),
      ...lines('vn', model.frameNormals(0), model.frameNormals(1), 1).map(unit),
      ...triangles
        .map((vertex, i) => `${i % 3 ? '' : '\nf'} ${vertex + 1}//${vertex + 1}`)
        .join('')
        .split('\n'),
    ].join('\n')
    const game = await mountStudio({ '/gem.md2': bytes, '/gem.obj': obj }, { isLit: true })
    const transform = { rotation: [0.2, 0.4, 0], scale: [x, 1, 1] } as const
    const character = game.spawn({ src: '/gem.md2', skin: '/white.pcx', tint: '#c84' }, { time: 0.03 }, transform)
    const onGpu = await game.loaded()
    game.world.destroy(character)
    game.world.spawn([MeshRenderer, { src: '/gem.obj', color: '#c84' }], [Transform, transform])
    const onCpu = await game.loaded()
    expect(onCpu.covered).toBeGreaterThan(2000)
    expect(onGpu.differences(onCpu, 5)).toBeLessThan(10)
  })

  test('a loop blends its last frame into its first, and a one-shot holds it', async () => {
    const game = await mountStudio()
    const entity = game.spawn({}, { time: 0.25 })
    expect(xOf(await game.loaded())).toBe(-24)
    game.world.set(entity, Animator, { loop: false })
    expect(xOf(game.frame())).toBe(-48)
    game.world.step(30)
    expect(xOf(game.frame())).toBe(-48)
    game.world.remove(entity, Animator)
    expect(xOf(game.frame())).toBe(0)
  })

  test('a backward one-shot shows its last frame before its first tick', async () => {
    const game = await mountStudio()
    game.spawn({}, { loop: false, speed: -1 })
    expect(xOf(await game.loaded())).toBe(-48)
  })

  test('frames between ticks move evenly, also across the end of a loop', async () => {
    const game = await mountStudio()
    game.spawn({}, { time: 0.25 })
    await game.loaded()
    game.frame(TICK)
    const xs = Array.from({ length: 20 }, () => xOf(game.frame(TICK / 4)))
    expect(xs).toEqual(xs.map((_, i) => -22 + 2 * i))
  })

  test('a cross-fade takes `fade` seconds, and none is made while paused', async () => {
    const game = await mountStudio()
    const entity = game.spawn({}, { clip: 'left', fade: 0.2 })
    await game.loaded()
    game.frame(TICK)
    game.world.set(entity, Animator, { clip: 'right' })
    const xs = Array.from({ length: 15 }, () => xOf(game.frame(TICK)))
    expect(xs).toEqual(xs.map((_, i) => Math.min(48, -48 + 8 * i)))
    game.world.paused = true
    game.world.set(entity, Animator, { clip: 'middle' })
    expect(xOf(game.frame(TICK))).toBe(0)
  })

  test.each([[[1]], [[3]], [[7]], [[5, 1, 4, 2, 6, 3]]])(
    'fades interrupted every %j ticks never jump',
    async (gaps) => {
      const game = await mountStudio()
      const entity = game.spawn({}, { clip: 'left', fade: 0.3 })
      await game.loaded()
      let [switches, next] = [0, 2]
      game.world.addSystem(({ world }) => {
        if (world.tick < next) return
        next += gaps[switches % gaps.length]
        world.get(entity, Animator).clip = ['right', 'middle', 'right', 'left'][switches++ % 4]
      })
      const xs = Array.from({ length: 100 }, () => xOf(game.frame(TICK / 2)))
      // The widest fade covers 96 pixels in 36 frames.
      expect(largestStep(xs)).toBeLessThanOrEqual(3)
      expect(largestStep(xs)).toBeGreaterThan(0)
    },
  )

  test('a weapon follows the body, and hides in frames that it lacks', async () => {
    const game = await mountStudio()
    const entity = game.spawn({ weapon: '/weapon.md2', weaponSkin: '/green.pcx' }, { time: 0.05, fade: 0 })
    const armed = await game.loaded()
    expect([xOf(armed, RED), boxOf(armed, GREEN)]).toEqual([24, { left: 14, right: 34, bottom: 20, top: 40 }])
    game.world.set(entity, Animator, { clip: 'right' })
    expect(game.frame().covered).toBe(400)
    game.world.set(entity, Animator, { clip: 'left' })
    expect(xOf(game.frame(), GREEN)).toBe(-48)
    game.world.set(entity, Md2Character, { weapon: '' })
    expect([game.frame().covered, game.draws()]).toEqual([400, 1])
  })
})

describe('placing', () => {
  test('a Quake player stands on its origin, 1.8 tall', async () => {
    const positions = [-16, -24, 0, 16, -24, 0, 16, 32, 0, -16, 32, 0, 0, -90, 0]
    const player = buildMd2({ frames: [{ name: 'stand', positions }], triangles: [0, 1, 2, 0, 2, 3] })
    const game = await mountStudio({ '/player.md2': player }, { span: SIZE / 30 })
    game.world.spawn([Md2Character, { src: '/player.md2', skin: '/red.pcx' }])
    expect(boxOf(await game.loaded())).toMatchObject({ bottom: 0, top: 54 })
  })

  test('tint, scale, origin and visible apply at once', async () => {
    const game = await mountStudio()
    const entity = game.spawn({ skin: '/white.pcx' })
    await game.loaded()
    game.world.set(entity, Md2Character, { tint: '#4080c0', scale: 2 / 64, origin: { x: -10, y: 5, z: 0 } })
    expect(boxOf(game.frame(), [64, 128, 192])).toEqual({ left: 0, right: 40, bottom: -30, top: 10 })
    game.world.set(entity, Md2Character, { visible: false })
    expect(game.frame().covered).toBe(0)
  })

  test('a mixed crowd is one draw, and each keeps its pose and tint as others come and go', async () => {
    const game = await mountStudio()
    const extras = Array.from({ length: 100 }, (_, i) =>
      game.spawn({ skin: '/white.pcx' }, { time: i / 400 }, { position: [0, -0.7, 0] }),
    )
    game.spawn({ skin: '/white.pcx', tint: 'red' }, { clip: 'left' })
    const mover = game.spawn({ skin: '/white.pcx', tint: 'blue' }, { time: 0.05, speed: 0 })
    await game.loaded()
    for (const extra of extras.slice(0, 60)) game.world.destroy(extra)
    game.spawn({ skin: '/white.pcx', tint: 'lime' }, { clip: 'right' })
    game.world.set(mover, Transform, { position: [0, 0.5, 0] })
    const picture = game.frame(0.1)
    expect([...[RED, BLUE, GREEN].map((color) => xOf(picture, color)), game.draws()]).toEqual([-48, 24, 48, 1])
  })

  test('culling allows for the whole animation', async () => {
    const game = await mountStudio({ '/leap.md2': squares({ home: 0, away: 90 }) })
    const entity = game.spawn({ src: '/leap.md2', scale: 1 / 16 }, { fade: 0 }, { position: [-90 / 16, 0, 0] })
    expect((await game.loaded()).covered).toBe(0)
    game.world.set(entity, Animator, { clip: 'away' })
    expect(game.frame().centre).toEqual(RED)
    game.world.destroy(entity)
    game.frame()
    game.spawn({ src: '/leap.md2' }, {}, { position: [50, 0, 0] })
    await game.loaded()
    expect(game.draws()).toBe(0)
  })
})

describe('skins', () => {
  function watchWarnings() {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    onTestFinished(() => warn.mockRestore())
    return () => warn.mock.calls.map(String).filter((text) => text.startsWith('Playset'))
  }

  test('a skin is the right way up and round', async () => {
    const png = await pngOf([
      ['#f00', '#0f0'],
      ['#00f', '#fff'],
    ])
    const game = await mountStudio({ '/four.png': png })
    game.spawn({ skin: '/four.png', scale: 0.1 })
    const picture = await game.loaded()
    const quarters = [picture.at(32, 32), picture.at(96, 32), picture.at(32, 96), picture.at(96, 96)]
    expect(quarters).toEqual([RED, GREEN, BLUE, WHITE])
  })

  test.each([
    ['players/orc/hide.pcx', 'hide.pcx'],
    ['C:\\quake2\\Hide.PCX', 'hide.pcx'],
    ['odels/hide.pcx', 'hide.PCX'],
    ['hide.bmp', 'hide.pcx'],
    ['hide', 'hide.pcx'],
    ['old hide.pcx', 'old hide.pcx'],
  ])('the listed skin %s is found beside the model as %s', async (listed, file) => {
    const warnings = watchWarnings()
    const model = squares(POSES, { skins: [listed] })
    const game = await mountStudio({ '/orc/tris.md2': model, [`/orc/${file}`]: FILES['/green.pcx'] })
    game.spawn({ src: '/orc/tris.md2', skin: '' })
    expect([(await game.loaded()).centre, warnings(), game.errors]).toEqual([GREEN, [], []])
  })

  test.each([[[]], [['gone.pcx']]])('with the skins %j a crowd is neutral, with one warning', async (skins) => {
    const warnings = watchWarnings()
    const game = await mountStudio({ '/orc.md2': squares(POSES, { skins }) })
    for (let i = 0; i < 3; i++) game.spawn({ src: '/orc.md2', skin: '' })
    expect([(await game.loaded()).centre, game.errors]).toEqual([NEUTRAL, []])
    expect(warnings()).toEqual([expect.stringContaining('/orc.md2')])
  })

  test('a character keeps its skin until the next has loaded or failed', async () => {
    const game = await mountStudio()
    const entity = game.spawn()
    await game.loaded()
    for (const skin of ['/white.pcx', '/green.pcx']) {
      game.world.set(entity, Md2Character, { skin })
      expect([game.frame().centre, game.frame().centre]).toEqual([RED, RED])
    }
    expect([(await game.loaded()).centre, game.world.assets.total]).toEqual([GREEN, 2])
    game.world.set(entity, Md2Character, { skin: '/gone.pcx' })
    expect((await game.loaded()).centre).toEqual(NEUTRAL)
    expect(game.errors).toMatchObject([{ url: '/gone.pcx' }])
  })
})

describe('the GPU', () => {
  test('two skins share one upload of the keyframes, and all is freed with the last character', async () => {
    const game = await mountStudio()
    game.frame()
    const { info } = game.renderer
    const before = { ...info.memory }
    const cast = [game.spawn(), game.spawn({ skin: '/green.pcx' })]
    await game.loaded()
    expect([info.memory.textures - before.textures, game.draws()]).toEqual([3, 2])
    for (let i = 0; i < 40; i++) cast.push(game.spawn({ weapon: '/weapon.md2', weaponSkin: '/white.pcx' }))
    cast.push(game.spawn({}, {}, { scale: [-1, 1, 1] }))
    await game.loaded()
    for (const entity of cast) game.world.destroy(entity)
    game.frame()
    expect([info.memory, info.programs, game.world.assets.total]).toEqual([before, [], 0])
    expect(game.asked.filter((url) => url === '/body.md2')).toHaveLength(1)
  })

  test('characters come back after the context was lost', async () => {
    const game = await mountStudio()
    game.spawn({ weapon: '/weapon.md2', weaponSkin: '/green.pcx' }, { time: 0.05 })
    const before = await game.loaded()
    const extension = game.renderer.getContext().getExtension('WEBGL_lose_context')!
    const event = (type: string) =>
      new Promise((resolve) => game.canvas.addEventListener(type, resolve, { once: true }))
    extension.loseContext()
    await event('webglcontextlost')
    // A context cannot be restored from within the event that reports its loss.
    await new Promise((resolve) => setTimeout(resolve))
    extension.restoreContext()
    await event('webglcontextrestored')
    expect([before.covered, game.frame().differences(before)]).toEqual([800, 0])
  })
})
