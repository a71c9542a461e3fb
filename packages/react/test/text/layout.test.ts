import fc from 'fast-check'
import { expect, test } from 'vitest'
import { distanceField } from '../../src/features/text/atlas/distance-field.js'
import { PageFont } from '../../src/features/text/fonts/page-font.js'
import { TextLayout, type LayoutSettings } from '../../src/features/text/layout/text-layout.js'

/** With no canvas, a letter is half an em wide, a space a quarter, and an ideograph a whole one. */
const font = new PageFont(undefined, 'serif', 400, false)
const DEFAULTS = { maxWidth: Infinity, lineHeight: 1, letterSpacing: 0, anchorX: 0, anchorY: 1, align: 'auto' } as const

/** For each line, its glyphs from left to right, with their x. */
function layOut(text: string, settings: Partial<LayoutSettings> = {}): [string, number][][] {
  const layout = new TextLayout()
  layout.set(text, font, { ...DEFAULTS, ...settings })
  const lines: [string, number][][] = Array.from({ length: layout.height }, () => [])
  for (let i = 0; i < layout.count; i++) {
    lines[Math.floor(-layout.places[i * 2 + 1])].push([layout.glyphs[i].text, layout.places[i * 2] + 0])
  }
  return lines
}

const pieces = (text: string) => layOut(text)[0].map(([piece]) => piece)
const wrapped = (text: string, maxWidth: number) =>
  layOut(text, { maxWidth }).map((line) => line.map(([piece]) => piece).join(''))

test('words wrap as a plain greedy filler wraps them', () => {
  const words = fc.array(fc.stringMatching(/^[a-z]{1,6}$/), { minLength: 1, maxLength: 20 })
  fc.assert(
    fc.property(words, fc.integer({ min: 12, max: 60 }), (list, quarters) => {
      const lines: string[][] = [[]]
      for (const word of list) {
        const line = [...lines.at(-1)!, word]
        if (line.join('').length * 2 + line.length - 1 <= quarters) lines.at(-1)!.push(word)
        else lines.push([word])
      }
      expect(wrapped(list.join(' '), quarters / 4)).toEqual(lines.map((line) => line.join('')))
    }),
    { seed: 1 },
  )
})

test('no text loses or repeats a glyph, at any width', () => {
  const unit = fc.constantFrom(...Array.from('ab \n-(。猫שלعر😀\u0301\u200d\u202e\u2067\tน้'), '\ud800')
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), fc.nat(12), (text, halves) => {
      const sorted = (maxWidth: number) => wrapped(text, maxWidth).join('').split('').toSorted()
      expect(sorted(halves / 2)).toEqual(sorted(Infinity))
    }),
    { seed: 1, numRuns: 300 },
  )
})

test.each([
  ['one\r\n\ntwo', 9, ['one', '', 'two']],
  ['abcdefg', 1.5, ['abc', 'def', 'g']],
  ['well-known', 3, ['well-', 'known']],
  ['hit -25', 2.5, ['hit', '-25']],
  ['a 10\u00a0kg', 3, ['a', '10kg']],
  ['吾輩は猫。名前「無い」', 4, ['吾輩は', '猫。名前', '「無い」']],
  ['ภาษาไทยง่าย', 3, ['ภาษา', 'ไทยง่าย']],
  ['😀😀😀', 2, ['😀😀', '😀']],
])('%j breaks where a reader expects', (text, maxWidth, lines) => {
  expect(wrapped(text, maxWidth)).toEqual(lines)
})

test('marks stay with their letters, and letters that join stay with their word', () => {
  expect(pieces('e\u0301x\u0302👩‍👩‍👧🇯🇵')).toEqual(['é', 'x\u0302', '👩‍👩‍👧', '🇯🇵'])
  expect(pieces('नमस्ते दुनिया')).toEqual(['नमस्ते', 'दुनिया'])
})

test('right-to-left text is reordered, with numbers and Latin words upright and brackets mirrored', () => {
  expect(pieces('مرحبا (ab) 12 بك!')).toEqual(['!', 'بك', '1', '2', '(', 'a', 'b', ')', 'مرحبا'])
  expect(pieces('😀🎉 אב')).toEqual(['ב', 'א', '🎉', '😀'])
  expect(wrapped('אב גד', 1)).toEqual(['בא', 'דג'])
})

test('lines align within the longest, whose box the anchor places', () => {
  const starts = (text: string, settings: Partial<LayoutSettings>) => layOut(text, settings).map(([[, x]]) => x)
  expect(starts('abcd\nab', {})).toEqual([0, 0])
  expect(starts('abcd\nab', { anchorX: 0.5 })).toEqual([-1, -0.5])
  expect(starts('abcd   ab', { align: 'right', maxWidth: 2 })).toEqual([0, 1])
  expect(starts('abcd\nab\nאב', { align: 'start' })).toEqual([0, 0, 1])
  expect(starts('abcd\nab\nאב', { align: 'end' })).toEqual([0, 1, 0])
  expect(starts('abc', { anchorX: 1, letterSpacing: 0.25 })).toEqual([-2])
})

test('the distances round a disc are those to its circle', () => {
  const side = 48
  const away = (x: number, y: number) => Math.hypot(x - 23.3, y - 24.6) - 11.2
  const rgba = new Uint8ClampedArray(side * side * 4)
  const exact = Array.from({ length: side * side }, (_, i) => away(i % side, Math.floor(i / side)))
  exact.forEach((distance, i) => (rgba[i * 4 + 3] = (0.5 - distance) * 255))
  const errors = Array.from(distanceField(rgba, side, side), (distance, i) => Math.abs(distance - exact[i]))
  expect(Math.max(...errors)).toBeLessThan(0.15)
})
