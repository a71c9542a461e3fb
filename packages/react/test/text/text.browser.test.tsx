import { Camera2D, Entity, Sprite, Text, Transform, type TextProps } from 'playset'
import { Activity, type ReactNode } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { drawing, letterOf, pngOfPixels } from '../sprite/art.js'
import { readFrom } from '../support/files.js'
import { FrontCamera, mountGame } from '../support/mount.js'
import type { Picture } from '../support/picture.js'
import { bitmapFont, squareFont } from './fonts.js'

const flat = (scene: ReactNode, height = 4) => (
  <>
    <Entity>
      <Camera2D height={height} />
    </Entity>
    {scene}
  </>
)

/** The view as four rows of four letters. */
const letters = (picture: Picture) =>
  [8, 24, 40, 56].map((y) => [8, 24, 40, 56].map((x) => letterOf(picture.at(x, y))).join('')).join(' ')

async function addSquareFont(): Promise<void> {
  const face = await new FontFace('Square 1A', squareFont()).load()
  document.fonts.add(face)
  onTestFinished(() => void document.fonts.delete(face))
}

const Square = (props: TextProps) => <Text font="Square 1A" size={2} text="A" {...props} />

test('a bitmap font is drawn to the pixel, from all its pages in one draw', async () => {
  const distances = Array.from({ length: 8 }, (_, i) => (i % 2 ? [0, 0, 255, 255] : [255, 0, 255, 255]))
  const { read } = readFrom({
    '/a.fnt': bitmapFont(['AB', 'C', 'D'], 'kerning first=66 second=65 amount=-1'),
    '/0.png': await drawing('rgw.', 'bw..'),
    '/1.png': await drawing('yy', '.y'),
    '/2.png': await pngOfPixels(
      2,
      [255, 0, 0, 255].flatMap((grey) => [grey, grey, grey, 255]),
    ),
    '/field.fnt': bitmapFont(['A'], 'distanceField fieldType=msdf distanceRange=1'),
    '/field.png': await pngOfPixels(2, distances.flat()),
  })
  const scene = (props: TextProps) => flat(<Text src="/a.fnt" size={2} {...props} />)
  const { rerender, loaded, draws, errors } = await mountGame(scene({}), { read })
  for (const [props, expected] of [
    [{ text: 'A' }, '.... .rg. .bw. ....'],
    [{ text: 'a', anchor: [0, 1] }, '.... .... ..rg ..bw'],
    [{ text: 'AC\nCB' }, 'rgyy bw.y yyw. .y..'],
    [{ text: 'BA', anchor: [2 / 3, 0] }, 'wrg. .bw. .... ....'],
    [{ text: 'A', color: 'yellow' }, '.... .rg. ..y. ....'],
    [{ text: 'B', outlineWidth: 0.5, outlineColor: 'red' }, '.r.. rwr. .r.. ....'],
    [{ text: 'D', color: 'blue' }, '.... .b.. ..b. ....'],
    [{ text: 'A', src: '/field.fnt', image: '/field.png', color: 'red' }, '.... .r.. .r.. ....'],
  ] as const) {
    rerender(scene(props))
    expect(letters(await loaded()), JSON.stringify(props)).toBe(expected)
    expect(draws()).toBe(1)
  }
  expect(errors).toEqual([])
})

test('a page font takes over when it arrives, and has sharp edges and an outline at any zoom', async () => {
  const { rerender, frame } = await mountGame(flat(<Square />))
  expect(frame().covered).toBeLessThan(700)
  const url = URL.createObjectURL(new Blob([squareFont()]))
  const style = document.head.appendChild(document.createElement('style'))
  onTestFinished(() => style.remove())
  style.textContent = `@font-face { font-family: 'Square 1A'; src: url(${url}) }`
  await expect.poll(() => letters(frame()), { interval: 10 }).toBe('.... .ww. .ww. ....')

  rerender(flat(<Square outlineWidth={0.5} outlineColor="red" />))
  expect([7, 9, 14, 17].map((x) => letterOf(frame().at(x, 32))).join('')).toBe('.rrw')
  rerender(flat(<Square outlineWidth={0.5} outlineColor="red" color="lime" opacity={0.5} />))
  expect(frame().centre.map((value) => Math.round(value / 32))).toEqual([0, 4, 0])

  // Its left edge, with an em of 6,400 pixels.
  rerender(flat(<Square anchor={[0, 0.5]} />, 0.02))
  const zoomed = frame()
  expect([letterOf(zoomed.at(24, 32)), letterOf(zoomed.at(40, 32))]).toEqual(['.', 'w'])
  expect(zoomed.count((x, y) => letterOf(zoomed.at(x, y)) === '?')).toBeLessThanOrEqual(64)
  // Its corner, with an em of 640, which the coarse picture would round off.
  rerender(flat(<Square anchor={[0, 0.1]} lineHeight={1.25} />, 0.2))
  expect(letterOf(frame().at(34, 29))).toBe('w')
})

test('a text is ordered among sprites, hidden with its entity, turned to the camera and picked', async () => {
  await addSquareFont()
  const { read } = readFrom({ '/a.png': await drawing('rrrr', 'rrrr') })
  const onClick = vi.fn()
  const scene = (z: number, props: TextProps = {}, mode: 'visible' | 'hidden' = 'visible') => (
    <>
      <FrontCamera />
      <Activity mode={mode}>
        <Entity onClick={onClick}>
          <Transform position={[0, 1, z]} rotation={[0, 'billboard' in props ? Math.PI / 2 : 0, 0]} />
          <Square {...props} />
        </Entity>
      </Activity>
      <Entity>
        <Sprite src="/a.png" />
      </Entity>
    </>
  )
  const { rerender, frame, loaded, canvas } = await mountGame(scene(1), { read })
  expect(letters(await loaded())).toBe('.ww. rwwr rrrr ....')
  const { left, top } = canvas.getBoundingClientRect()
  for (const x of [8, 32]) {
    for (const type of ['pointerdown', 'pointerup']) {
      const init = { clientX: left + x, clientY: top + 24, bubbles: true, isPrimary: true, pointerType: 'mouse' }
      canvas.dispatchEvent(new PointerEvent(type, init))
    }
    frame(0.1)
    expect(onClick).toHaveBeenCalledTimes(x === 8 ? 0 : 1)
  }
  for (const [next, expected] of [
    [scene(-1), '.ww. rrrr rrrr ....'],
    [scene(1, { billboard: false }), '.... rrrr rrrr ....'],
    [scene(1, { billboard: true }), '.ww. rwwr rrrr ....'],
    [scene(1, { visible: false }), '.... rrrr rrrr ....'],
    [scene(1, {}, 'hidden'), '.... rrrr rrrr ....'],
    [scene(1), '.ww. rwwr rrrr ....'],
  ] as const) {
    rerender(next)
    expect(letters(frame(0.1))).toBe(expected)
  }
})

test('the atlas stays small while texts change, and its glyphs survive repacking and a lost context', async () => {
  const allocate = vi.spyOn(WebGL2RenderingContext.prototype, 'texStorage3D')
  onTestFinished(() => allocate.mockRestore())
  const { world, frame, renderer, canvas } = await mountGame(flat(<Text size={1}>Stay 😀</Text>))
  const before = frame()
  const changing = world.get(world.spawn([Transform, { position: [0, 99, 0] }], [Text, { size: 1 }]), Text)
  const show = (first: number, count: number) => {
    changing.text = String.fromCharCode(...Array.from({ length: count }, (_, n) => 0x4e00 + first + n))
    return frame()
  }
  for (let i = 0; i < 30; i++) show(i * 40, 40)
  const layers = allocate.mock.calls.map((call) => call[5])
  expect(layers.length).toBeGreaterThan(3)
  expect(Math.max(...layers)).toBeLessThanOrEqual(2)
  expect([before.covered > 100, frame().differences(before)]).toEqual([true, 0])

  // Enough for several layers, of which only the last is written to while the context is lost.
  show(0, 500)
  const event = (type: string) => new Promise((resolve) => canvas.addEventListener(type, resolve, { once: true }))
  renderer.forceContextLoss()
  await event('webglcontextlost')
  show(0, 502)
  await new Promise((resolve) => setTimeout(resolve))
  renderer.forceContextRestore()
  await event('webglcontextrestored')
  expect(frame().differences(before)).toBe(0)
})
