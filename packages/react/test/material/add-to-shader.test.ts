import { addToShader } from 'playset/extend'
import { expect, test } from 'vitest'

const linesOf = (source: string) => source.split('\n').flatMap((line) => line.trim() || [])

test.each(['void main() {', 'void  main( void ){'])('code goes above and at the start of %s', (opening) => {
  const first = addToShader(`float helper; ${opening} draw(); }`, { declarations: '#define A', mainStart: 'a($&);' })
  expect(linesOf(addToShader(first, { mainStart: 'b();' }))).toEqual([
    'float helper;',
    '#define A',
    opening,
    'b();',
    'a($&);',
    'draw(); }',
  ])
})
