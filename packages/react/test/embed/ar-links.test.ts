import fc from 'fast-check'
import { expect, test } from 'vitest'
import { arLink, type ArContext } from '../../src/hosts/embed/ar-links.js'

const PAGE = 'https://shop.example/chairs/oak?size=2;x#reviews'
const android: ArContext = { viewer: 'scene-viewer', src: 'oak.glb', pageUrl: PAGE, baseUrl: PAGE }
const iphone: ArContext = { ...android, viewer: 'quick-look' }

/** Splits the link as Android does: at the last `#`, and then at each `;`. */
function readIntent(href: string) {
  const at = href.lastIndexOf('#')
  const url = new URL(href.slice(0, at).replace('intent:', 'https:'))
  const fields = href.slice(at + 1).split(';')
  return { place: url.host + url.pathname, query: Object.fromEntries(url.searchParams), fields }
}

test('Scene Viewer gets the whole URL of the file, the options, and the way back', () => {
  const options = { ar: true, alt: 'An oak chair', arScale: 'fixed', arPlacement: 'wall' } as const
  expect(readIntent(arLink(options, { ...android, src: '../oak.glb?v=2&link=buy#part' })!.href)).toEqual({
    place: 'arvr.google.com/scene-viewer/1.2',
    query: {
      file: 'https://shop.example/oak.glb?v=2&link=buy',
      mode: 'ar_preferred',
      title: 'An oak chair',
      link: 'https://shop.example/chairs/buy',
      disable_occlusion: 'true',
      resizable: 'false',
      enable_vertical_placement: 'true',
    },
    fields: [
      'Intent',
      'scheme=https',
      'package=com.google.android.googlequicksearchbox',
      'action=android.intent.action.VIEW',
      `S.browser_fallback_url=${encodeURIComponent('https://shop.example/chairs/oak?size=2;x#playset-no-ar')}`,
      'end',
      '',
    ],
  })
})

test('any text stays a title, and changes nothing else in the link', () => {
  const plain = readIntent(arLink({ ar: true, alt: 'Chair' }, android)!.href)
  const pieces = fc.constantFrom('#Intent;', 'package=x;', '&file=', ';end', '%', '+', ' ', '\n', '椅', '🪑', '"')
  fc.assert(
    fc.property(fc.string({ unit: pieces, minLength: 1 }), (alt) => {
      const { href } = arLink({ ar: true, alt }, android)!
      expect(readIntent(href)).toEqual({ ...plain, query: { ...plain.query, title: alt } })
    }),
    { seed: 1, numRuns: 50 },
  )
  expect(readIntent(arLink({ ar: true, alt: '🪑'.slice(0, 1) }, android)!.href).query['title']).toBe('\ufffd')
})

test('Quick Look gets ios-src, with its own fragment', () => {
  expect(arLink({ ar: true, iosSrc: 'my oak.usdz' }, iphone)).toEqual({
    mode: 'quick-look',
    href: 'https://shop.example/chairs/my%20oak.usdz',
  })
  expect(arLink({ ar: true, iosSrc: '/oak.usdz#callToAction=Buy', arScale: 'fixed' }, iphone)!.href).toBe(
    'https://shop.example/oak.usdz#callToAction=Buy&allowsContentScaling=0',
  )
})

test('there is no link where it could not work', () => {
  const links = [
    arLink({}, android),
    arLink({ ar: true }, { ...android, viewer: undefined }),
    arLink({ ar: true, arModes: 'webxr quick-look' }, android),
    ...['', 'oak.obj', 'tris.MD2?v=1', 'blob:https://shop.example/1', 'data:,', 'http://['].map((src) =>
      arLink({ ar: true }, { ...android, src }),
    ),
    ...[undefined, '', 'javascript:void 0'].map((iosSrc) => arLink({ ar: true, iosSrc }, iphone)),
  ]
  expect(links.filter(Boolean)).toEqual([])
})
