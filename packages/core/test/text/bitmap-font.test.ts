import fc from 'fast-check'
import { parseBitmapFont, PlaysetError } from 'playset/formats'
import { expect, test } from 'vitest'

const parse = (text: string) => parseBitmapFont(new TextEncoder().encode(text), { file: 'art/ui.fnt' })

const TEXT = `info face="Old Print" size=-16 bold=0 charset="" unicode=1 padding=0,0,0,0 spacing=1,1
common lineHeight=20 base=15 scaleW=64 scaleH=64 pages=2 packed=0
page id=0 file="ink & paper_0.png"
page id=1 file="sub\\ui_1.png"
chars count=1
char id=-1   x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
char id=34   letter=""" x=1  y=2  width=3  height=4  xoffset=-1 yoffset=6 xadvance=7.5 page=0 chnl=15
char id=60   letter="<" x=9  y=2  width=3  height=4  xoffset=0  yoffset=0 xadvance=5   page=1 chnl=15
kernings count=1
kerning first=34 second=60 amount=-2
`

const XML = `<?xml version="1.0"?>
<font>
  <!-- <char id="1" /> -->
  <info face="Old Print" size="-16"/><common lineHeight='20' base="15" pages="2"/>
  <pages><page id="0" file="ink &amp; paper&#95;0.png" /><page id="1" file="sub\\ui_1.png"></page></pages>
  <chars count="2">
    <char id="34" letter=""" x="1" y="2" width="3" height="4"
      xoffset="-1" yoffset="6" xadvance="7,5" page="0"/>
    <char id="60" letter="<" x="9" y="2" width="3" height="4" xoffset="0" yoffset="0" xadvance="5" page="1"/>
  </chars>
  <kernings count="1"><kerning first="34" second="60" amount="-2"/></kernings>
</font>`

const chars = [
  { id: 34, x: 1, y: 2, width: 3, height: 4, xoffset: -1, yoffset: 6, xadvance: 7.5, page: 0 },
  { id: 60, x: 9, y: 2, width: 3, height: 4, xoffset: 0, yoffset: 0, xadvance: 5, page: 1 },
]
const kerning = { first: 34, second: 60, amount: -2 }
const pages = ['ink & paper_0.png', 'sub\\ui_1.png']
const head = { info: { size: 16 }, common: { lineHeight: 20, base: 15 } }
const JSON_FONT = JSON.stringify({ ...head, pages, chars, kernings: [kerning] })
const CONVERTED = JSON.stringify({
  font: {
    ...head,
    pages: { page: pages.map((file, id) => ({ _id: `${id}`, _file: file })) },
    chars: { _count: '2', char: chars },
    kernings: { _count: '1', kerning },
  },
})

test.each(Object.entries({ TEXT, XML, JSON_FONT, CONVERTED, WINDOWS: `\ufeff${TEXT.replaceAll('\n', '\r\n')}` }))(
  'the form %s gives the same font',
  (_name, text) => {
    expect(parse(text)).toEqual({
      size: 16,
      lineHeight: 20,
      base: 15,
      pages: [['art/ink & paper_0.png'], ['art/sub/ui_1.png', 'art/ui_1.png']],
      glyphs: new Map([
        [34, { page: 0, region: { x: 1, y: 2, width: 3, height: 4 }, offset: { x: -1, y: 6 }, advance: 7.5 }],
        [60, { page: 1, region: { x: 9, y: 2, width: 3, height: 4 }, offset: { x: 0, y: 0 }, advance: 5 }],
      ]),
      kernings: [kerning],
      distanceRange: 0,
    })
  },
)

test('a lone image is also looked for under the name of the font, and never on another host', () => {
  const font = { ...head, chars, pages: ['https://elsewhere.example/old.png'], distanceField: { distanceRange: 4 } }
  expect(parse(JSON.stringify(font))).toMatchObject({ pages: [['art/old.png', 'art/ui.png']], distanceRange: 4 })
})

test.each([
  ['', 'FONT_UNREADABLE', /not a bitmap font/],
  ['{"frames": {}}', 'FONT_UNREADABLE', /not a bitmap font/],
  [JSON_FONT.slice(0, -9), 'FONT_UNREADABLE', /not valid JSON/],
  [XML.slice(0, -9), 'FONT_UNREADABLE', /cut short/],
  ['wOF2\0\0', 'FONT_UNREADABLE', /@font-face/],
  ['BMF\x03\x01', 'FONT_UNREADABLE', /binary/],
  [TEXT.replace('packed=0', 'packed=1'), 'FONT_BAD_VALUE', /line 2: .*channels/],
  [TEXT.replace('x=9', 'x=nine'), 'FONT_BAD_VALUE', /line 8: the "x" of the record "char" is "nine"/],
  [TEXT.replace('page=1', 'page=2'), 'FONT_BAD_VALUE', /line 8: .*page 2/],
  [TEXT.slice(0, TEXT.indexOf('xadvance=5')), 'FONT_BAD_VALUE', /line 8: .*no "xadvance"/],
])('a bad file is refused with its cause (%#)', (text, code, message) => {
  expect(() => parse(text)).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }))
})

test('a damaged file gives a font or a PlaysetError', () => {
  const damage = [fc.constantFrom(TEXT, XML, JSON_FONT, CONVERTED), fc.nat(900), fc.nat(30), fc.string()] as const
  fc.assert(
    fc.property(...damage, (text, at, length, inserted) => {
      let outcome: unknown
      try {
        outcome = parse(text.slice(0, at) + inserted + text.slice(at + length)).size > 0
      } catch (thrown) {
        outcome = thrown instanceof PlaysetError || thrown
      }
      expect(outcome).toBe(true)
    }),
    { seed: 1, numRuns: 400 },
  )
})
