import fc from 'fast-check'
import { parseSpriteSheet, PlaysetError } from 'playset/formats'
import { describe, expect, test } from 'vitest'
import { describeCorpus } from '../corpus.js'
import { damagedCopies } from '../damage.js'

const encode = (sheet: unknown) => new TextEncoder().encode(typeof sheet === 'string' ? sheet : JSON.stringify(sheet))
const parse = (sheet: unknown) => parseSpriteSheet(encode(sheet), { file: 'art/hero.json' })
const cell = { frame: { x: 1, y: 2, w: 3, h: 4 } }
const frames = ['a', 'b', 'c', 'd'].map((filename) => ({ filename, ...cell }))
const tagged = (...tags: object[]) => ({
  frames,
  meta: { frameTags: tags.map((tag) => ({ name: 'run', from: 1, to: 3, ...tag })) },
})
const hashOf = (names: string[]) =>
  `{${names.map((name) => `${JSON.stringify(name)}: ${JSON.stringify(cell)}`).join()}}`

function errorOf(bytes: Uint8Array) {
  try {
    parseSpriteSheet(bytes, { file: 'hero.json' })
    return undefined
  } catch (error) {
    if (error instanceof PlaysetError) return error
    throw error
  }
}

describe('frames', () => {
  test('a bare frame gets defaults', () => {
    expect(parse({ frames: [cell] }).frames).toEqual([
      {
        name: '0',
        duration: 0.1,
        region: { x: 1, y: 2, width: 3, height: 4 },
        rotated: false,
        trimmed: false,
        width: 3,
        height: 4,
        offset: { x: 0, y: 0 },
        pivot: { x: 0.5, y: 0.5 },
      },
    ])
  })

  test.each(['pivot', 'anchor'])('a rotated, trimmed frame with its %s', (key) => {
    const a = {
      ...cell,
      rotated: true,
      trimmed: true,
      duration: 250,
      spriteSourceSize: { x: 5, y: 6, w: 3, h: 4 },
      sourceSize: { w: 10, h: 20 },
      [key]: { x: 0, y: 1 },
    }
    expect(parse({ frames: { a } }).frames).toEqual([
      {
        name: 'a',
        duration: 0.25,
        region: { x: 1, y: 2, width: 4, height: 3 },
        rotated: true,
        trimmed: true,
        width: 10,
        height: 20,
        offset: { x: 5, y: 6 },
        pivot: { x: 0, y: 1 },
      },
    ])
  })

  test('a hash keeps its order, its repeats and any name', () => {
    const name = fc.oneof(fc.constantFrom('10', '2', '__proto__', 'frames', '\\', '"},:['), fc.string())
    const property = fc.property(fc.array(name, { minLength: 1 }), (names) => {
      expect(parse(`{"meta": {"frames": {}}, "frames": ${hashOf(names)}}`).frames.map((frame) => frame.name)).toEqual(
        names,
      )
    })
    fc.assert(property, { seed: 1 })
  })

  test('the Phaser layout reads like an array', () => {
    expect(parse({ textures: [{ image: 'a.png', frames }] })).toEqual(parse({ frames, meta: { image: 'a.png' } }))
  })

  test('a BOM, CRLF and UTF-16 change nothing', () => {
    const text = `\ufeff${JSON.stringify(tagged({}), null, 1).replaceAll('\n', '\r\n')}`
    expect(parse(text)).toEqual(parse(tagged({})))
    expect(parseSpriteSheet(Buffer.from(text, 'utf16le'), { file: 'art/hero.json' })).toEqual(parse(text))
  })
})

describe('clips', () => {
  test.each([
    [{}, [1, 2, 3]],
    [{ repeat: '2' }, [1, 2, 3, 1, 2, 3]],
    [{ direction: 'reverse', repeat: '0' }, [3, 2, 1]],
    [{ direction: 'reverse', repeat: 2 }, [3, 2, 1, 3, 2, 1]],
    [{ direction: 'pingpong' }, [1, 2, 3, 2]],
    [{ direction: 'pingpong', repeat: '1' }, [1, 2, 3]],
    [{ direction: 'pingpong', repeat: '2' }, [1, 2, 3, 2, 1]],
    [{ direction: 'pingpong', to: 2 }, [1, 2]],
    [{ direction: 'pingpong', to: 1 }, [1]],
    [{ direction: 'pingpong', to: 1, repeat: '3' }, [1]],
    [{ direction: 'pingpong_reverse' }, [3, 2, 1, 2]],
    [{ direction: 'pingpong_reverse', repeat: '3' }, [3, 2, 1, 2, 3, 2, 1]],
  ])('the tag %j plays %j', (tag, order) => {
    expect(parse(tagged(tag)).clips[0].frames).toEqual(order)
  })

  test('tags of one name are all kept', () => {
    expect(parse(tagged({ to: 1 }, { from: 3, repeat: '2' })).clips).toEqual([
      { name: 'run', frames: [1], repeat: 0 },
      { name: 'run', frames: [3, 3], repeat: 2 },
    ])
  })

  test('animations keep their order, and empty ones are left out', () => {
    const animations = '{"9": ["2", "10", "2"], "1": ["10"], "none": [], "__proto__": ["__proto__"]}'
    expect(parse(`{"frames": ${hashOf(['10', '2', '__proto__'])}, "animations": ${animations}}`).clips).toEqual([
      { name: '9', frames: [1, 0, 1], repeat: 0 },
      { name: '1', frames: [0], repeat: 0 },
      { name: '__proto__', frames: [2], repeat: 0 },
    ])
  })
})

test.each([
  [undefined, ['art/hero.png']],
  ['hero.png', ['art/hero.png']],
  ['old\\a.png', ['art/old/a.png', 'art/a.png', 'art/hero.png']],
  ['C:\\art\\a.png', ['art/a.png', 'art/hero.png']],
  ['https://example.com/a.png', ['art/a.png', 'art/hero.png']],
])('the image %s is looked for at %j', (image, paths) => {
  expect(parse({ frames, meta: { image } }).imagePaths).toEqual(paths)
})

describe('bad files', () => {
  test.each([
    ['SHEET_NOT_JSON', 'not valid JSON', ''],
    ['SHEET_NOT_JSON', 'not valid JSON', '{"frames": ['],
    ['FILE_IS_HTML', 'HTML', '<!doctype html><html>'],
    ['SHEET_NO_FRAMES', '"frames"', 'null'],
    ['SHEET_NO_FRAMES', '"frames"', { frames: {} }],
    ['SHEET_MANY_IMAGES', '2 images', { textures: [{ frames }, { frames }] }],
    ['SHEET_BAD_VALUE', '"frame.w" of frame "a" is missing', { frames: { a: {} } }],
    ['SHEET_BAD_VALUE', 'frame "a" is 70000', { frames: { a: { ...cell, sourceSize: { w: 70_000 } } } }],
    ['SHEET_BAD_VALUE', '"duration" of frame "a"', { frames: { a: { ...cell, duration: -1 } } }],
    ['SHEET_BAD_VALUE', 'tag "run" is "sideways"', tagged({ direction: 'sideways' })],
    ['SHEET_BAD_VALUE', 'tag "run" is 1.5', tagged({ from: 1.5 })],
    ['SHEET_TAG_OUT_OF_RANGE', 'tag "run"', tagged({ to: 4 })],
    ['SHEET_TAG_OUT_OF_RANGE', 'tag "run"', tagged({ to: 0 })],
    ['SHEET_UNKNOWN_FRAME', '"run" names the frame "toString"', { frames, animations: { run: ['toString'] } }],
    ['SHEET_TOO_LARGE', 'tag "run"', tagged({ repeat: '4000000000' })],
    ['SHEET_TOO_LARGE', 'tag "last"', tagged({ repeat: '100' }, { name: 'last', repeat: '349500' })],
    ['SHEET_TOO_LARGE', '65536 frames', { frames: Array.from({ length: 65_537 }, () => cell) }],
  ])('%s: %s', (code, words, sheet) => {
    const error = errorOf(encode(sheet))
    expect(error?.code).toBe(code)
    expect(error?.message).toContain('hero.json')
    expect(error?.message).toContain(words)
  })

  test('a file over the size limit is refused', () => {
    expect(errorOf(new Uint8Array(32 * 2 ** 20 + 1))?.code).toBe('FILE_TOO_LARGE')
  })

  test('damage gives a sound sheet or a PlaysetError', () => {
    const sheet = {
      ...tagged({ direction: 'pingpong', repeat: '3' }),
      frames: { a: cell, b: cell, c: cell, d: cell },
      animations: { walk: ['a', 'd'] },
    }
    const file = encode(sheet)
    const oddValues = fc.tuple(fc.noBias(fc.nat(44)), fc.jsonValue({ maxDepth: 2 })).map(([place, odd]) => {
      let seen = 0
      return encode(JSON.stringify(sheet, (_, value) => (seen++ === place ? odd : value)))
    })
    const property = fc.property(fc.oneof(damagedCopies(file, file.length), oddValues), (bytes) => {
      if (errorOf(bytes)) return
      const parsed = parseSpriteSheet(bytes)
      for (const index of parsed.clips.flatMap((clip) => clip.frames)) expect(parsed.frames[index]).toBeDefined()
      for (const { region, duration } of parsed.frames)
        expect([...Object.values(region), duration].every(Number.isFinite)).toBe(true)
    })
    fc.assert(property, { seed: 1, numRuns: 2000 })
  })
})

interface Figures {
  frameNames: string[]
  trimmed: number
  rotated: number
  metaImage: string | null
  imageFile: string
  imageSize: number[]
  durations: number[] | null
  tags: { name: string; from: number; to: number; direction: string; repeat: string | number | null }[]
}

/** Plays a tag one pass at a time. */
function play({ from, to, direction, repeat }: Figures['tags'][number]) {
  let pass = Array.from({ length: to - from + 1 }, (_, step) =>
    direction.endsWith('reverse') ? to - step : from + step,
  )
  const bounces = direction.startsWith('pingpong')
  if (!repeat) return bounces ? [...pass, ...pass.slice(1, -1).toReversed()] : pass
  const order = [...pass]
  for (let count = 1; count < Number(repeat); count++) {
    if (bounces) pass = pass.toReversed()
    order.push(...pass.slice(bounces ? 1 : 0))
  }
  return order
}

describeCorpus('sprite sheets', (corpus) => {
  test.each(corpus.expected<Figures>('sheets'))('%s', (file, figures) => {
    const sheet = parseSpriteSheet(corpus.read(file), { file })
    expect(sheet.frames.map((frame) => frame.name)).toEqual(figures.frameNames)
    expect(sheet.frames.filter((frame) => frame.trimmed)).toHaveLength(figures.trimmed)
    expect(sheet.frames.filter((frame) => frame.rotated)).toHaveLength(figures.rotated)
    expect(sheet.image).toBe(figures.metaImage ?? '')
    expect(sheet.imagePaths).toContain(file.replace(/[^/]+$/, figures.imageFile))
    expect(sheet.clips).toEqual(
      figures.tags.map((tag) => ({ name: tag.name, frames: play(tag), repeat: Number(tag.repeat) })),
    )
    for (const [index, { duration, region }] of sheet.frames.entries()) {
      expect(duration).toBe((figures.durations?.[index] ?? 100) / 1000)
      expect(region.x + region.width).toBeLessThanOrEqual(figures.imageSize[0])
      expect(region.y + region.height).toBeLessThanOrEqual(figures.imageSize[1])
    }
  })
})
