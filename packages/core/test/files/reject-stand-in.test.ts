import { expect, it } from 'vitest'
import { rejectStandIn } from '../../src/base/files/reject-stand-in.js'

const check = (text: string) => () => rejectStandIn(Buffer.from(text), 'hero.md2')

it.each([
  '<!DOCTYPE html><html>',
  '\ufeff\n  <HTML lang="en">',
  '<!-- built\ntoday -->\n<!doctype html>',
  '<?xml version="1.0"?>\n<!DOCTYPE html PUBLIC "">',
  '<h1>Not Found</h1>',
])('recognises the page %j', (text) => {
  expect(check(text)).toThrow(/^hero\.md2, line 1: this is an HTML page/)
})

it('recognises a page with a BOM wherever its start is cut inside a letter', () => {
  for (const gap of ['', ' ']) expect(check(`\ufeff<html>${gap}${'é'.repeat(4000)}`)).toThrow(/an HTML page/)
})

it('recognises a Git LFS pointer', () => {
  expect(check('version https://git-lfs.github.com/spec/v1\n')).toThrow(/git lfs pull/)
})

it.each(['', 'IDP2\b\0\0\0', '<?xml version="1.0"?>\n<map>', '# from <html>\nv 0 0 0'])('lets %j through', (text) => {
  expect(check(text)).not.toThrow()
})
