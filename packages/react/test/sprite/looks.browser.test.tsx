import { Animator, color, defineMaterial, Material, MeshRenderer, Sprite, Transform } from 'playset'
import { Fragment } from 'react'
import { MeshBasicMaterial } from 'three'
import { expect, test, vi } from 'vitest'
import { distance } from '../support/picture.js'
import { drawing, letterOf, pngOfPixels } from './art.js'
import { flat, It, letters, show } from './stage.js'

test('blend modes and a flash equal those of a 2D canvas, and additive sprites split no draw call', async () => {
  const files = {
    '/back.png': await pngOfPixels(1, [200, 100, 50, 255]),
    '/a.png': await pngOfPixels(1, [40, 160, 240, 255]),
  }
  const { rerender, loaded, draws } = await show(flat(null), files)
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!
  for (const [props, operation, fill, calls] of [
    [{ blending: 'additive' }, 'lighter', 'rgb(40 160 240 / 0.6)', 1],
    [{ blending: 'multiply' }, 'multiply', 'rgb(40 160 240 / 0.6)', 2],
    [{ blending: 'screen' }, 'screen', 'rgb(40 160 240 / 0.6)', 2],
    [{ flash: 1 }, 'source-over', 'rgb(255 255 255 / 0.6)', 1],
    [{ flash: 0.5, flashColor: '#f00' }, 'source-over', 'rgb(147 80 120 / 0.6)', 1],
    [{}, 'source-over', 'rgb(40 160 240 / 0.6)', 1],
  ] as const) {
    rerender(flat([<It key={0} src="/back.png" />, <It key={1} src="/a.png" opacity={0.6} {...props} />]))
    Object.assign(context, { globalCompositeOperation: 'source-over', fillStyle: 'rgb(200 100 50)' }).fillRect(
      0,
      0,
      1,
      1,
    )
    Object.assign(context, { globalCompositeOperation: operation, fillStyle: fill }).fillRect(0, 0, 1, 1)
    const { centre } = await loaded()
    expect(distance(centre, [...context.getImageData(0, 0, 1, 1).data]), JSON.stringify(props)).toBeLessThan(3)
    expect(draws()).toBe(calls)
  }
})

test('separate images play as frames in one draw call, past a missing one and a lost context', async () => {
  const files = {
    '/r.png': await drawing('r'),
    '/g.png': await drawing('gg', 'gg'),
    '/b.png': await drawing('bbbb', 'bbbb'),
  }
  const { world, frame, loaded, draws, errors, renderer, canvas } = await show(flat(null), files)
  const it = world.spawn([Sprite, { images: ['/r.png', '/g.png', '/gone.png', '/b.png'] }])
  await loaded()
  const seen = [0.05, 0.1, 0.1, 0.1].map((seconds) => frame(seconds))
  expect(seen.map(({ centre, covered }) => letterOf(centre) + covered / 256)).toEqual(['r1', 'g4', '.0', 'b8'])
  expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining('/gone.png')])

  world.set(it, Sprite, { images: [], clips: { idle: { images: ['/g.png'] }, hit: { images: ['/b.png', '/g.png'] } } })
  world.spawn([Sprite, { images: ['/b.png', '/r.png'], frame: '/r.png' }], [Transform, { position: [1.5, 1.5, 0] }])
  expect(letters(await loaded())).toBe('...r .gg. .gg. ....')
  world.get(it, Animator).clip = 'hit'
  expect([letters(frame()), draws()]).toEqual(['...r bbbb bbbb ....', 1])

  const next = (type: string) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)))
  renderer.forceContextLoss()
  await next('webglcontextlost')
  renderer.forceContextRestore()
  await next('webglcontextrestored')
  expect(letters(frame())).toBe('...r bbbb bbbb ....')
})

test("a Material changes a sprite where it can, unless it is a model's, and the rest is reported once", async () => {
  const files = { '/a.png': await drawing('wr', 'gb'), '/b.png': await drawing('yy', 'bb') }
  const { rerender, loaded, errors } = await show(flat(null), files)
  const Basic = defineMaterial('Basic', new MeshBasicMaterial())
  for (const [tags, expected] of [
    [<Material key={0} color="yellow" />, '.yr. .g..'],
    [<Material key={0} opacity={0} />, '.... ....'],
    [<Material key={0} emissive="red" />, '.wr. .y?.'],
    [<Material key={0} emissiveMap="/b.png" />, '.wy. .?b.'],
    [<Material key={0} map="/b.png" />, '.yy. .bb.'],
    [<Material key={0} side="back" />, '.... ....'],
    [<Material key={0} side="front" repeat={[-1, 1]} />, '.rw. .bg.'],
    [[<Material key={0} opacity={0} />, <MeshRenderer key={1} visible={false} />], '.wr. .gb.'],
    [<Material key={0} roughness={1} type="phong" />, '.wr. .gb.'],
    [<Basic key={0} />, '.wr. .gb.'],
    [null, '.wr. .gb.'],
  ] as const) {
    rerender(
      flat(
        [0, 9].map((x) => (
          <It key={x} name={`at ${x}`} at={[x, 0, 0]} src="/a.png">
            {tags}
          </It>
        )),
      ),
    )
    expect(letters(await loaded()).slice(5, 14)).toBe(expected)
  }
  expect(errors.map(({ code, message }) => `${code} ${message}`)).toEqual([
    expect.stringMatching(/^INVALID_SPRITE.*"at 0".*"roughness"/),
    expect.stringMatching(/"type".*Lighting2D/),
    expect.stringMatching(/three.js material of Basic/),
  ])
})

test("a shader of one's own has time and each entity's fields, in one draw call", async () => {
  const Wipe = defineMaterial('Wipe', {
    fields: { amount: 0, glow: color('black'), lift: 0 },
    vertex: 'position.y += fields.lift;',
    fragment:
      'if (uv.x < fields.amount) discard; if (time > 0.15) color = spriteColor(vec2(1.0 - uv.x, uv.y)); emissive += fields.glow;',
  })
  const Broken = defineMaterial('Broken', { fragment: 'color = mistake;' })
  const scene = (Tag: typeof Fragment | typeof Broken, amount: number) =>
    flat([
      <It key={0} src="/a.png" at={[0, 1.5, 0]}>
        <Wipe amount={amount} />
      </It>,
      <It key={1} src="/a.png" at={[0, -0.5, 0]}>
        <Wipe glow="lime" lift={1} />
      </It>,
      <It key={2} src="/a.png" at={[0, -1.5, 0]}>
        <Tag />
      </It>,
    ])
  const { picture, rerender, frame, draws, errors } = await show(scene(Fragment, 0.5), {
    '/a.png': await drawing('rrgg'),
  })
  expect([letters(picture), draws()]).toEqual(['..gg yygg .... rrgg', 2])
  rerender(scene(Fragment, 0.25))
  expect(letters(frame(0.2))).toBe('.grr ggyy .... rrgg')

  const logged = vi.mocked(console.error).mockImplementation(() => {})
  rerender(scene(Broken, 0.25))
  frame()
  expect(letters(frame())).toBe('.grr ggyy .... rrgg')
  expect(errors.map(({ code }) => code)).toEqual(['INVALID_SHADER'])
  logged.mockClear()
})
