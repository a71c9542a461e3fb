import { Camera2D, defineComponent, Entity, Text, type PlaysetError } from 'playset'
import { createWorld, Text as CoreText } from 'playset/core'
import { boundsOf } from 'playset/extend'
import { renderGame } from 'playset/testing'
import type { ReactNode } from 'react'
import { Box3, Vector3 } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { GlyphCache } from '../../src/features/text/glyph-cache.js'
import { readFrom } from '../support/files.js'
import { createView, newWorld } from '../support/headless-view.js'
import { bitmapFont } from './fonts.js'

const PNG = Uint8Array.from(atob('iVBORw0KGgoAAAANSUhEUgAAAAQAAAAB'), (letter) => letter.charCodeAt(0))
const { read } = readFrom({ '/a.fnt': bitmapFont(['AB']), '/0.png': PNG, '/lost/a.fnt': bitmapFont(['AB']) })

async function start(scene: ReactNode) {
  const errors: PlaysetError[] = []
  const game = await renderGame(scene, { read, onError: (error) => errors.push(error) })
  onTestFinished(() => game.unmount())
  await game.step()
  const texts = () => game.world.query(Text).entities.map((entity) => game.world.get(entity, Text).text)
  return { game, errors, texts }
}

test('children become the text, and follow renders', async () => {
  const scene = (name: string, isLoud: boolean) => (
    <>
      <Text>
        Hello {name}
        {isLoud && <>{['!', 1]}</>}
      </Text>
      <Entity>
        <Text>{0}</Text>
      </Entity>
      <Text text="prop" />
    </>
  )
  const { game, errors, texts } = await start(scene('Ada', false))
  expect(texts()).toEqual(['Hello Ada', 0, 'prop'])
  await game.rerender(scene('Bo', true))
  expect([texts()[0], errors]).toEqual(['Hello Bo!1', []])
})

test('a prefab has a text that a system changes, and a world with no drawing restores it', async () => {
  const Counter = defineComponent(
    'Counter',
    {},
    {
      requires: [[Text, { text: 10, color: 'red' }]],
      systems: [({ world }) => world.query(Text).each((_, text) => void (text.text = Number(text.text) + 1))],
    },
  )
  const { game, texts } = await start(
    <Entity name="it">
      <Counter />
    </Entity>,
  )
  const saved = game.world.snapshot()
  await game.step(5)
  expect(texts()).toEqual([16])
  const plain = createWorld()
  plain.restore(saved)
  expect(plain.get(plain.find('it')!, CoreText)).toMatchObject({ text: 11, color: 'red' })
  game.world.restore(saved)
  expect(texts()).toEqual([11])
})

test.each([
  [{ children: <b>bold</b> }, 'INVALID_VALUE', /<Label>/],
  [{ size: NaN }, 'INVALID_TEXT', /size NaN/],
  [{ outlineWidth: -1 }, 'INVALID_TEXT', /outlineWidth -1/],
  [{ anchor: Infinity }, 'INVALID_TEXT', /anchor/],
  [{ font: '/fonts/a.ttf' }, 'INVALID_TEXT', /@font-face/],
  [{ font: 'bold 16px Arial' }, 'INVALID_TEXT', /only the family/],
  [{ text: 'a'.repeat(16_385) }, 'INVALID_TEXT', /16385 characters/],
  [{ src: '/none.fnt' }, 'ASSET_FAILED', /none\.fnt/],
  [{ src: '/lost/a.fnt' }, 'ASSET_FAILED', /lost\/0\.png/],
])('bad input is reported once (%#)', async (props, code, message) => {
  const count = 'children' in props ? 1 : 3
  const { game, errors } = await start(
    Array.from({ length: count }, (_, key) => <Text key={key} text="A" {...props} />),
  )
  await expect.poll(() => game.world.assets.loading, { interval: 5 }).toBe(false)
  await game.step(2)
  expect(errors).toMatchObject([{ code, message: expect.stringMatching(message) }])
})

test('the default size suits the camera, whatever its zoom, and gives the bounds', async () => {
  const { world, view } = createView(newWorld({ read }))
  const page = world.spawn([Text, { text: 'AB', lineHeight: 1 }])
  const bitmap = world.spawn([Text, { text: 'A', src: '/a.fnt' }])
  view.update(0)
  await expect.poll(() => world.assets.loading, { interval: 5 }).toBe(false)
  function sizes(): number[] {
    view.update(0)
    return [page, bitmap].map((entity) => {
      const box = new Box3()
      boundsOf(view, entity, box)
      return Number(box.getSize(new Vector3()).y.toFixed(4))
    })
  }
  expect(sizes()).toEqual([0.4, 0.4])
  const camera = world.spawn([Camera2D, { zoom: 3 }])
  expect(sizes()).toEqual([20, 2])
  world.set(camera, Camera2D, { height: 180 })
  expect(sizes()).toEqual([9, 2])
  world.set(camera, Camera2D, { height: 10 })
  expect(sizes()).toEqual([0.5, 0.5])
  // A text that is tweened down to nothing must not end at the default size, nor fail where its ease overshoots.
  world.set(page, Text, { size: 0 })
  world.set(bitmap, Text, { size: -0.2 })
  expect(sizes()).toEqual([0, 0])
})

test('fonts and glyphs that are no longer used are forgotten', () => {
  const { world, view } = createView()
  const text = world.get(world.spawn(Text), Text)
  for (let i = 0; i < 600; i++) {
    text.text = String.fromCharCode(...Array.from({ length: 10 }, (_, n) => 0x4e00 + i * 10 + n))
    text.weight = 1 + i
    view.update(0)
  }
  expect((view.gpu.get(GlyphCache) as GlyphCache).fonts.size).toBeLessThan(2200)
})
