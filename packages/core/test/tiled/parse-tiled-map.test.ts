import { deflateSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { parseTiledMap, PlaysetError } from 'playset/formats'
import { expect, test } from 'vitest'
import { damagedCopies } from '../damage.js'

const encode = (text: string) => new TextEncoder().encode(text)
const SHEET = `<tileset name="land" tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="land.png" width="30" height="20"/>
  <tile id="1" class="Water"><properties><property name="depth" type="int" value="3"/></properties>
    <objectgroup><object id="1" x="1" y="2"><polygon points="0,0 4,0 0,-4.5"/></object></objectgroup>
    <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile></tileset>`
const PROPS = {
  type: 'tileset',
  name: 'props',
  tilewidth: 9,
  tileheight: 9,
  tiles: [{ id: 7, image: 'all.png', x: 2, y: 3, width: 4, height: 5 }],
}
const FILES = {
  'art/land.tsx': SHEET,
  'art/props.tsj': JSON.stringify(PROPS),
  'art/chest.tx': `<template><tileset firstgid="1" source="props.tsj"/><object name="chest" type="Loot" gid="2147483656"><properties>
    <property name="gold" type="int" value="1"/><property name="sound" type="file" value="open.ogg"/></properties></object></template>`,
  'maps/loop.tx': '<template><object template="loop.tx"/></template>',
}
const tmx = (body: string, attributes = '') =>
  `<map width="2" height="2" tilewidth="8" tileheight="8" ${attributes}><tileset firstgid="1" source="../art/land.tsx"/>${body}</map>`
const tmj = (layer: object) =>
  JSON.stringify({
    width: 2,
    height: 2,
    tilewidth: 8,
    tileheight: 8,
    tilesets: [{ firstgid: 1, source: '..\\art\\land.tsx' }],
    layers: [layer],
  })
const ground = (attributes: string, data: string) => `<layer name="Ground"><data ${attributes}>${data}</data></layer>`
const csv = (data: string) => ground('encoding="csv"', data)
const base64 = (compression: string, bytes: Uint8Array) =>
  ground(`encoding="base64" compression="${compression}"`, `\n ${Buffer.from(bytes).toString('base64')}\n`)
const objects = (body: string) => `<objectgroup name="Things">${body}</objectgroup>`

function parse(map: string | Uint8Array, asked: string[] = []): Promise<any> {
  const files = new Map<string, string | Uint8Array>(Object.entries({ ...FILES, 'maps/a.tmx': map }))
  return parseTiledMap('maps/a.tmx', async (path) => {
    asked.push(path)
    const file = files.get(path)
    if (file === undefined) throw new Error('not found')
    return typeof file === 'string' ? encode(file) : file
  })
}

const CELLS = [1, 0, 0xf0000002, 6]
const BYTES = new Uint8Array(Uint32Array.from(CELLS).buffer)
/** The header asks for a window of 1 GB. */
const zstd = (...blocks: number[]) => Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 20 << 3, ...blocks)
const ENCODINGS = {
  csv: tmx(csv(CELLS.join(',\r\n'))),
  xml: tmx(ground('', CELLS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join(''))),
  base64: tmx(base64('', BYTES)),
  zlib: tmx(base64('zlib', deflateSync(BYTES))),
  gzip: tmx(base64('gzip', gzipSync(BYTES))),
  zstd: tmx(base64('zstd', zstd((16 << 3) | 1, 0, 0, ...BYTES))),
  json: tmj({ type: 'tilelayer', data: CELLS }),
}

test.each(Object.entries(ENCODINGS))('reads cells from %s', async (_, map) => {
  expect([...(await parse(map)).layers[0].tiles()]).toEqual([
    { x: 0, y: 0, gid: 1, flags: 0 },
    { x: 0, y: 1, gid: 2, flags: 15 },
    { x: 1, y: 1, gid: 6, flags: 0 },
  ])
})

test('reads an infinite hexagonal map, with a negative chunk and an empty layer', async () => {
  const layers = csv('<chunk x="-16" y="-1" width="2" height="1">0,3</chunk>') + csv('\n')
  const map = await parse(
    tmx(
      layers,
      'infinite="1" orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="4" renderorder="left-up"',
    ),
  )
  expect(map).toMatchObject({ staggerAxis: 'x', staggerIndex: 'even', hexSideLength: 4, renderOrder: 'left-up' })
  expect(map.layers.map((layer: any) => [...layer.tiles()])).toEqual([[{ x: -15, y: -1, gid: 3, flags: 0 }], []])
})

test('reads a tileset with its animations and shapes', async () => {
  const [tileset] = (await parse(tmx('', 'orientation="isometric"'))).tilesets
  expect(tileset).toMatchObject({
    columns: 3,
    tileCount: 6,
    objectAlignment: 'bottom',
    image: { path: 'art/land.png' },
  })
  expect(tileset.tiles.get(1)).toMatchObject({
    animation: [
      { id: 1, duration: 100 },
      { id: 2, duration: 50 },
    ],
    shapes: [{ shape: 'polygon', x: 1, y: 2, points: [{ x: 0 }, { x: 4 }, { y: -4.5 }] }],
  })
})

test('groups pass down their appearance', async () => {
  const look = 'opacity="0.5" offsetx="3" parallaxy="0.5" tintcolor="#80ff0080"'
  const map = await parse(
    tmx(`<group visible="0" ${look}><imagelayer repeatx="1" ${look}><image source="sky.png"/></imagelayer></group>`),
  )
  expect(map.layers[0].layers[0]).toMatchObject({
    visible: true,
    tint: '#ff008080',
    repeatX: true,
    image: { path: 'maps/sky.png' },
    combined: { visible: false, opacity: 0.25, tint: '#ff004040', offset: { x: 6, y: 0 }, parallax: { x: 1, y: 0.25 } },
  })
})

const OBJECTS = tmx(
  objects(`<object template="../art/chest.tx" x="5"><properties><property name="gold" type="int" value="9"/></properties></object>
  <object template="../art/chest.tx" gid="2" name="pool"/><object width="3" rotation="90"/><object><ellipse/></object>
  <object><point/></object><object><polyline points="0,0 1,2"/></object><object><text bold="1">a &amp; b</text></object>`),
)

test('reads every kind of object, inheriting from templates and tiles', async () => {
  const asked: string[] = []
  const map = await parse(OBJECTS, asked)
  expect(map.layers[0].objects).toMatchObject([
    {
      shape: 'tile',
      name: 'chest',
      className: 'Loot',
      gid: 14,
      flags: 8,
      x: 5,
      width: 4,
      height: 5,
      properties: { gold: 9, sound: 'art/open.ogg' },
    },
    { shape: 'tile', name: 'pool', gid: 2, flags: 0, properties: { gold: 1, depth: 3 } },
    { shape: 'rectangle', width: 3, rotation: 90 },
    { shape: 'ellipse' },
    { shape: 'point' },
    {
      shape: 'polyline',
      points: [
        { x: 0, y: 0 },
        { x: 1, y: 2 },
      ],
    },
    { shape: 'text', text: { text: 'a & b', bold: true } },
  ])
  expect(map.tilesets[1].firstGid).toBe(7)
  expect(map.tilesets[1].tiles.get(7).region).toEqual({ x: 2, y: 3, width: 4, height: 5 })
  expect(asked).toEqual(['maps/a.tmx', 'art/land.tsx', 'art/chest.tx', 'art/props.tsj'])
})

test.each([
  tmx(
    objects(`<properties><property name="note">a\nb</property><property name="glow" type="color" value="#80112233"/>
    <property name="__proto__" type="class"><properties><property name="on" type="bool" value="true"/></properties></property>
    <property name="loot" type="list"><item type="float" value="1.5"/></property></properties>`),
  ),
  tmj({
    type: 'objectgroup',
    properties: [
      { name: 'note', type: 'string', value: 'a\nb' },
      { name: 'glow', type: 'color', value: '#80112233' },
      { name: '__proto__', type: 'class', value: { on: true } },
      { name: 'loot', type: 'list', value: [{ type: 'float', value: 1.5 }] },
    ],
  }),
])('reads typed properties into a record with no prototype (%#)', async (map) => {
  const { properties } = (await parse(map)).layers[0]
  expect(Object.getPrototypeOf(properties)).toBe(null)
  expect(JSON.stringify(properties)).toBe('{"note":"a\\nb","glow":"#11223380","__proto__":{"on":true},"loot":[1.5]}')
})

test.each([
  ['TILED_FILE_MISSING', 'maps/gone.tsx', tmx('<tileset firstgid="9" source="gone.tsx"/>')],
  ['TILED_FILE_MISSING', 'Things', tmx(objects('<object template="gone.tx"/>'))],
  ['TILED_CIRCULAR_TEMPLATE', 'Things', tmx(objects('<object template="loop.tx"/>'))],
  ['TILED_UNKNOWN_GID', 'Things', tmx(objects('<object gid="7"/>'))],
  ['TILED_UNKNOWN_GID', 'Ground', tmx(csv('1,1,1,7'))],
  ['TILED_DATA_TRUNCATED', 'Ground', tmx(csv('1,1,1'))],
  ['TILED_DATA_CORRUPT', 'Ground', tmx(csv('1,1,1,-1'))],
  ['TILED_DATA_CORRUPT', 'Ground', tmx(base64('zlib', deflateSync(BYTES).subarray(0, 9)))],
  // Its end is missing, so inflating all of it would give another error.
  ['TILED_DATA_TOO_LONG', 'Ground', tmx(base64('gzip', gzipSync(new Uint8Array(2 ** 24)).subarray(0, -99)))],
  ['TILED_DATA_TOO_LONG', 'Ground', tmx(base64('zstd', zstd(3, 0, 8, 0)))],
  ['TILED_TOO_LARGE', 'Ground', tmx('<layer name="Ground" width="99999" height="99999"/>')],
  ['TILED_TOO_LARGE', 'groups', tmx('<group>'.repeat(70) + '</group>'.repeat(70))],
  ['TILED_INVALID', 'opacity', tmx('<group opacity="half"/>')],
  ['TILED_WRONG_FILE', 'not a Tiled map', SHEET],
  ['TILED_SYNTAX', 'XML', `<!DOCTYPE map [<!ENTITY a "b">]>${tmx('<group name="&a;"/>')}`],
  ['TILED_SYNTAX', 'JSON', ENCODINGS.json.slice(0, -3)],
  ['TILED_SYNTAX', 'empty', ''],
  ['FILE_IS_HTML', 'HTML', '<!doctype html><html></html>'],
])('%s, mentioning %s (%#)', async (code, word, map) => {
  await expect(parse(map)).rejects.toMatchObject({ code, message: expect.stringMatching(`maps/a.tmx.*${word}`) })
})

test.each(['https://example.invalid/x.tsx', '//example.invalid/x.tsx', '\\\\example.invalid\\x.tsx', 'C:\\x.tsx'])(
  'looks for %s beside the map',
  async (source) => {
    const asked: string[] = []
    await expect(parse(tmx(`<tileset firstgid="9" source="${source}"/>`), asked)).rejects.toThrow(PlaysetError)
    expect(asked).toEqual(['maps/a.tmx', 'art/land.tsx', 'maps/x.tsx'])
  },
)

test('a damaged map parses or gets a PlaysetError', async () => {
  const copies = [...Object.values(ENCODINGS), OBJECTS]
    .map(encode)
    .flatMap((file) => [
      damagedCopies(file, 64),
      fc
        .tuple(fc.noBias(fc.nat(file.length - 1)), fc.constantFrom(...encode('09-.e/A"')))
        .map(([at, byte]) => file.with(at, byte)),
    ])
  const property = fc.asyncProperty(fc.oneof(...copies), async (file) => {
    await parse(file).catch((error) => expect(error).toBeInstanceOf(PlaysetError))
  })
  await fc.assert(property, { seed: 1, numRuns: 2000 })
})
