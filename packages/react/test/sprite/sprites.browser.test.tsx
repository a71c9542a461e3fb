import { Animator, Camera, Entity, MeshRenderer, Sprite, TileMap, Transform } from 'playset'
import { Activity } from 'react'
import { expect, test } from 'vitest'
import { FlatLight } from '../support/mount.js'
import { distance } from '../support/picture.js'
import { drawing, letterOf, pngOfPixels, stripSheet } from './art.js'
import { flat, It, letters, show, type Props } from './stage.js'

test('anchors and flips place an image upright, one unit per pixel', async () => {
  const { rerender, frame, picture } = await show(flat(<It src="/a.png" />), { '/a.png': await drawing('rg', 'bw') })
  expect(letters(picture)).toBe('.... .rg. .bw. ....')
  for (const [props, expected] of [
    [{ anchor: [0, 0] }, '..rg ..bw .... ....'],
    [{ anchor: { x: 0.5, y: 1 } }, '.... .... .rg. .bw.'],
    [{ flipX: true }, '.... .gr. .wb. ....'],
    [{ flipY: true, anchor: [0, 0] }, '.... .... ..bw ..rg'],
    [{ visible: false }, '.... .... .... ....'],
    [{ tint: 'yellow', at: [-1, -1, 0] }, '.... .... rg.. .y..'],
  ] as const) {
    rerender(flat(<It src="/a.png" {...(props as Props)} />))
    expect(letters(frame()), JSON.stringify(props)).toBe(expected)
  }
})

test('all 256 levels of each channel reach the screen unchanged', async () => {
  const levels = Array.from({ length: 256 }, (_, i) => [i, 255 - i, (i * 7) % 256])
  const image = await pngOfPixels(
    16,
    levels.flatMap((rgb) => [...rgb, 255]),
  )
  const { picture } = await show(flat(<It src="/a.png" />, 16), { '/a.png': image })
  expect(levels.map((_, i) => picture.at((i % 16) * 4 + 2, (i >> 4) * 4 + 2))).toEqual(levels)
})

test('a trimmed, rotated frame shows as it was drawn', async () => {
  const frame = { x: 1, y: 0, w: 3, h: 2 }
  const packed = { frame, rotated: true, spriteSourceSize: { x: 1, y: 0 }, sourceSize: { w: 4, h: 4 } }
  const { picture } = await show(flat(<It src="/a.json" frame="packed" />), {
    '/a.json': JSON.stringify({ frames: { other: { frame: { x: 0, y: 0, w: 1, h: 1 } }, packed } }),
    '/a.png': await drawing('ywr', 'yyg', 'y.b'),
  })
  expect(letters(picture)).toBe('.rgb .wy. .... ....')
})

test('a grid honours margin and spacing, and plays clips', async () => {
  const scene = (frame: number | null) =>
    flat(
      <It
        src="/a.png"
        grid={{ columns: 2, rows: 2, margin: 1, spacing: 1 }}
        frame={frame}
        clips={{ go: { frames: [3, 0] } }}
      />,
    )
  const { picture, rerender, frame } = await show(scene(2), {
    '/a.png': await drawing('yyyyy', 'yrygy', 'yyyyy', 'ybywy', 'yyyyy'),
  })
  expect([letterOf(picture.centre), picture.covered]).toEqual(['b', 256])
  rerender(scene(null))
  expect([frame(0), frame(0.1), frame(0.1)].map(({ centre }) => letterOf(centre))).toEqual(['w', 'r', 'w'])
})

test('a crowd that trades places shows the frames that its values give, through any edits', async () => {
  const look = { src: '/a.png', grid: { columns: 4 }, sortY: true }
  const clips = { up: { frames: [0, 1, 2, 3], fps: 7 }, down: { frames: [3, 2, 1, 0], fps: 7 } }
  const { world, frame, loaded } = await show(flat(null), { '/a.png': await drawing('rgbw') })
  const pick = <Item,>(items: readonly Item[]) => items[Math.floor(world.random() * items.length)]
  const cells = Array.from({ length: 16 }, () => world.spawn([Sprite, { ...look, clips }], [Animator, { clip: 'up' }]))
  world.addSystem(() => {
    cells.push(...cells.splice(Math.floor(world.random() * 16), 1))
    cells.forEach((cell, i) => world.set(cell, Transform, { position: [(i % 4) - 1.5, 1.5 - (i >> 2), 0] }))
  })
  const edits = [
    (cell: number) => world.add(cell, Animator, { clip: pick(['up', 'down']) }),
    (cell: number) => world.add(cell, Animator, { clip: 'up', time: world.random() / 2 }),
    (cell: number) => world.add(cell, Animator, { clip: 'down', speed: pick([0.7, 3.1]) }),
    (cell: number) => world.remove(cell, Animator),
    (cell: number) => world.set(cell, Sprite, { visible: world.random() < 0.7 }),
  ]
  function expected(cell: number) {
    const animator = world.tryGet(cell, Animator)
    const step = animator ? Math.floor(animator.time * 7 + 1e-6) % 4 : 0
    return world.get(cell, Sprite).visible ? 'rgbw'[animator?.clip === 'down' ? 3 - step : step] : '.'
  }
  await loaded()
  for (let tick = 0; tick < 120; tick++) {
    pick(edits)(pick(cells))
    // Enough to outgrow the buffers.
    if (tick === 60) for (let i = 0; i < 300; i++) world.spawn([Sprite, look], [Transform, { position: [9, 0, 0] }])
    world.step()
    expect(letters(frame(0)).replaceAll(' ', ''), `tick ${tick}`).toBe(cells.map(expected).join(''))
  }
})

test('each frame of a tag shows for its own duration', async () => {
  const scene = flat(
    <Entity>
      <Sprite src="/a.json" frame={3} />
      <Animator clip="go" loop={false} />
    </Entity>,
  )
  const { frame } = await show(scene, {
    '/a.json': stripSheet([50, 150, 100, 50], [{ name: 'go', from: 0, to: 2, direction: 'pingpong_reverse' }]),
    '/strip.png': await drawing('rgbw'),
  })
  const seen = Array.from({ length: 11 }, (_, i) => letterOf(frame(i && 0.05).centre))
  expect(seen.join('')).toBe('bbgggrggggg')
})

test('sprites are painted by depth, then Y, then age, in one draw across images', async () => {
  const files = { '/r.png': await drawing('rr', 'rr'), '/g.png': await drawing('gg', 'gg') }
  const scene = (red: Props, green: Props) =>
    flat([<It key="r" src="/r.png" {...red} />, <It key="g" src="/g.png" {...green} />])
  const { rerender, frame, draws } = await show(scene({}, {}), files)
  const top = (red: Props, green: Props) => (rerender(scene(red, green)), letterOf(frame().centre))
  expect(top({}, {})).toBe('g')
  expect(top({ at: [0, 0, 0.001] }, {})).toBe('r')
  expect(top({ at: [0, 0, -5] }, { at: [0, 0, -6] })).toBe('r')
  expect(top({ sortY: true, at: [0, -0.2, 0] }, { sortY: true })).toBe('r')
  expect(top({ sortY: true, at: [0, 0.2, 0] }, { sortY: true })).toBe('g')
  expect(top({ sortY: true, at: [0, 0.2, 0] }, {})).toBe('r')
  expect(top({ sortY: true }, { at: [0, 0, 1] })).toBe('g')
  expect(draws()).toBe(1)
})

test('a changing crowd of translucent sprites from twelve images equals a 2D canvas', async () => {
  const colors = Array.from({ length: 12 }, (_, i) => [(i * 97) % 256, (i * 53 + 40) % 256, 255 - i * 20])
  const images = await Promise.all(
    colors.map((rgb) => pngOfPixels(16, Array.from({ length: 256 }, () => [...rgb, 255]).flat())),
  )
  const files = Object.fromEntries(images.map((image, i) => [`/${i}.png`, image]))
  const { world, loaded, frame, draws } = await show(flat(null, 64), files)
  const roll = (count: number) => Math.floor(world.random() * count)
  const spawn = () =>
    world.spawn(
      [Transform, { position: [roll(48) - 24, roll(48) - 24, roll(3)] }],
      [Sprite, { src: `/${roll(12)}.png`, opacity: 0.6, sortY: roll(2) === 0 }],
    )
  let crowd = Array.from({ length: 200 }, spawn)
  await loaded()
  for (let round = 0; round < 8; round++) {
    for (const entity of crowd) {
      const choice = roll(12)
      if (choice === 0) world.destroy(entity)
      else if (choice === 1) world.get(entity, Sprite).src = `/${roll(12)}.png`
      else if (choice === 2) world.get(entity, Sprite).visible = roll(2) === 0
      else if (choice === 3) world.get(entity, Transform).position.z = roll(3)
      else if (choice < 8) world.get(entity, Transform).position.y = roll(48) - 24
    }
    crowd = [...crowd.filter((entity) => world.isAlive(entity)), ...Array.from({ length: round * 15 }, spawn)]

    const context = new OffscreenCanvas(64, 64).getContext('2d')!
    context.fillRect(0, 0, 64, 64)
    const rows = crowd.map((entity) => ({
      sprite: world.get(entity, Sprite),
      at: world.get(entity, Transform).position,
    }))
    const rank = ({ sprite, at }: (typeof rows)[0]) => (sprite.sortY ? -at.y : -1000)
    for (const { sprite, at } of rows.toSorted((a, b) => a.at.z - b.at.z || rank(a) - rank(b))) {
      context.fillStyle = `rgb(${colors[parseInt(sprite.src.slice(1))].join(' ')} / 0.6)`
      if (sprite.visible) context.fillRect(at.x + 24, 24 - at.y, 16, 16)
    }
    const { data } = context.getImageData(0, 0, 64, 64)
    const picture = frame()
    const expectedAt = (x: number, y: number) => Array.from(data.subarray((y * 64 + x) * 4, (y * 64 + x) * 4 + 3))
    expect(picture.count((x, y) => distance(picture.at(x, y), expectedAt(x, y)) > 4)).toBe(0)
    expect(draws()).toBeLessThan(crowd.length / 8)
  }
})

test.each([false, true])('with smooth %s, no neighbour bleeds in at any offset or scale', async (smooth) => {
  const { world, frame } = await show(
    flat(<It name="it" src="/a.png" grid={{ width: 2, height: 2 }} frame={4} smooth={smooth} />),
    {
      '/a.png': await drawing('rrrrrr', 'rrrrrr', 'rrggrr', 'rrggrr', 'rrrrrr', 'rrrrrr'),
    },
  )
  for (let i = 0; i < 12; i++) {
    world.set(world.find('it')!, Transform, {
      position: [i * 0.037, i * -0.021, 0],
      scale: 0.3 + i * 0.11,
      rotation: { z: (i % 3) * 0.4 },
    })
    const picture = frame()
    expect(picture.count((x, y) => letterOf(picture.at(x, y)) === 'g')).toBe(picture.covered)
    expect(picture.covered).toBeGreaterThan(60)
  }
})

test('a smooth edge takes no colour from the clear pixels beside it', async () => {
  const { picture } = await show(flat(<It src="/a.png" smooth />, 2), { '/a.png': await drawing('w.', 'w.') })
  // Over a clear canvas, white at half alpha is 128; darkened by its neighbour it would be 64.
  expect(distance(picture.centre, [124, 124, 124])).toBeLessThan(6)
})

test('billboards face a 3D camera, and hide behind solid things', async () => {
  const scene = (billboard: boolean | 'upright', wallX: number) => (
    <>
      <FlatLight />
      <Entity>
        <Transform position={[40, 40, 0]} rotation={[-Math.PI / 2, Math.PI / 4, Math.PI / 2]} />
        <Camera fov={4} />
      </Entity>
      <It src="/a.png" billboard={billboard} />
      <Entity>
        <Transform position={[wallX, wallX, 0]} scale={6} />
        <MeshRenderer color="yellow" />
      </Entity>
    </>
  )
  const { picture, rerender, frame } = await show(scene(true, 100), { '/a.png': await drawing('rg', 'bw') })
  expect(letters(picture)).toBe('.... .rg. .bw. ....')
  rerender(scene('upright', 100))
  expect(frame().covered / picture.covered).toBeCloseTo(Math.SQRT1_2, 1)
  rerender(scene(false, 100))
  expect(frame().covered).toBe(0)
  rerender(scene(true, -8))
  expect(letters(frame())).toBe('yyyy yrgy ybwy yyyy')
  rerender(scene(true, 8))
  expect(letters(frame())).toBe('yyyy yyyy yyyy yyyy')
})

test('sprites go between the layers of a map, and follow it when it moves in depth', async () => {
  const layer = (data: number[]) => ({ type: 'tilelayer', name: 'tiles', width: 4, height: 1, data })
  const map = {
    type: 'map',
    orientation: 'orthogonal',
    width: 4,
    height: 1,
    tilewidth: 1,
    tileheight: 1,
    tilesets: [{ firstgid: 1, name: 'set', image: 'set.png', tilewidth: 1, tileheight: 1, columns: 2, tilecount: 2 }],
    layers: [layer([1, 1, 1, 1]), { type: 'objectgroup', name: 'things', objects: [] }, layer([0, 0, 2, 2])],
  }
  const scene = (z: number) =>
    flat(
      <>
        <It src="/w.png" anchor={[0.5, 0]} />
        <Entity>
          <Transform position={[-2, 1, z]} />
          <TileMap src="/map.tmj" />
        </Entity>
      </>,
    )
  const files = { '/map.tmj': JSON.stringify(map), '/set.png': await drawing('rg'), '/w.png': await drawing('ww') }
  const { rerender, frame } = await show(scene(0), files)
  const rowAt = (z: number) => (rerender(scene(z)), letters(frame()).slice(5, 9))
  expect([0, -1, 1, 0].map(rowAt)).toEqual(['rwgg', 'rwwg', 'rrgg', 'rwgg'])
})

test('a hidden sprite is not drawn, and comes back', async () => {
  const scene = (mode: 'visible' | 'hidden') =>
    flat(
      <Activity mode={mode}>
        <It src="/a.png" />
      </Activity>,
    )
  const { rerender, frame } = await show(scene('visible'), { '/a.png': await drawing('r') })
  rerender(scene('hidden'))
  expect(frame().covered).toBe(0)
  rerender(scene('visible'))
  expect(frame().covered).toBe(256)
})

test.each([
  [{ src: '/a.png', frame: 4, grid: { columns: 2, rows: 2 } }, /"it".*no frame 4.*0 to 3/],
  [{ src: '/a.png', grid: { width: 3 } }, /a\.png is 2 by 2 pixels/],
  [{ src: '/a.png', grid: [1, 1] }, /Give \{ width, height \}/],
  [{ src: '/big.json' }, /frame "f2" outside its image/],
  [{ src: '/lost.json' }, /image of \/lost\.json is not at \/Gone\.png or \/lost\.png/],
  [{ src: '/none.png' }, /none\.png could not be loaded/],
])('%j is reported once, and the rest draws', async (props, message) => {
  const { errors, frame } = await show(
    flat([<It key={0} name="it" {...(props as Props)} />, <It key={1} src="/a.png" at={[1, 1, 0]} />]),
    {
      '/a.png': await drawing('rg', 'bw'),
      '/big.json': stripSheet([1, 1, 1], [], 'C:\\art\\A.PNG'),
      '/lost.json': stripSheet([1], [], 'Gone.png'),
    },
  )
  expect(letters(frame()).slice(0, 4)).toBe('..rg')
  expect(errors.map((error) => error.message)).toEqual([expect.stringMatching(message)])
})
