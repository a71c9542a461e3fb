import { encode } from 'fast-png'
import { Camera2D, Entity, Shape, Sprite, Text, Transform } from 'playset'
import { renderGame } from 'playset/testing'
import { expect, test } from 'vitest'
import { readFrom } from '../support/files.js'

/** 40 by 20 pixels, of which the right half is clear. */
const isSolid = (pixel: number) => pixel % 40 < 20
const pixels = (of: (pixel: number) => number[]) => Uint8Array.from(Array.from({ length: 800 }, (_, i) => of(i)).flat())
const size = { width: 40, height: 20 }
const palette = [
  [0, 0, 0, 0],
  [9, 9, 9, 255],
]
const { read } = readFrom({
  'rgba.png': encode({ ...size, data: pixels((i) => [9, 9, 9, isSolid(i) ? 255 : 0]) }),
  'indexed.png': encode({ ...size, channels: 1, palette, data: pixels((i) => [Number(isSolid(i))]) }),
})

test('in Node, a click finds sprites by their pixels, and shapes and text, in painting order', async () => {
  const log: string[] = []
  const thing = (name: string, y: number, tag: React.ReactNode) => (
    <Entity onClick={() => log.push(name)}>
      <Transform position={[0, y, 0]} />
      {tag}
    </Entity>
  )
  const game = await renderGame(
    <>
      <Entity>
        <Camera2D />
      </Entity>
      {thing('panel', 0, <Shape shape="rect" size={[100, 500]} />)}
      {thing('rgba', 0, <Sprite src="rgba.png" />)}
      {thing('indexed', 50, <Sprite src="indexed.png" />)}
      {thing('list', 100, <Sprite images={['rgba.png', 'indexed.png']} frame={1} />)}
      {thing('text', 150, <Text>Play again</Text>)}
    </>,
    { read },
  )
  for (const y of [0, 50, 100, 150]) for (const x of [-10, 10]) await game.clickAt([x, y])
  expect(log).toEqual(['rgba', 'panel', 'indexed', 'panel', 'list', 'panel', 'text', 'text'])
  await game.unmount()
})
