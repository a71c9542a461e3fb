import {
  AmbientLight,
  Animator,
  DirectionalLight,
  Entity,
  Material,
  Md2Character,
  MeshRenderer,
  ToneMapping,
  Transform,
} from 'playset'
import { describe, expect, test, vi } from 'vitest'
import { BLUE, CHARACTER, colorAt, expectNear, GREEN, mountStudio, quarters, RED, WHITE } from './studio.js'

const TYPES = ['phong', 'standard', 'unlit'] as const
const at = (x: number, y = 0, z = 0) => [Transform, { position: [x, y, z] }] as const

describe('Material', () => {
  test('comes to, changes and leaves a mesh that is drawn already, each in the next frame', async () => {
    const { world, frame } = await mountStudio()
    const box = world.spawn([MeshRenderer, { color: 'yellow' }])
    frame()
    world.add(box, Material, { color: 'magenta' })
    expect(frame().centre).toEqual(RED)
    world.set(box, Material, { emissive: 'blue' })
    expect(frame().centre).toEqual([255, 0, 255])
    world.remove(box, Material)
    expect(frame().centre).toEqual([255, 255, 0])
  })

  test('shares a draw among colours and amounts, and a three material among shapes', async () => {
    const { world, frame, draws, meshes } = await mountStudio()
    for (let n = 0; n < 40; n++) {
      const amounts = { color: n * 999, emissive: n * 77, roughness: n / 40, metalness: n % 2 }
      world.spawn([MeshRenderer, { shape: n % 2 ? 'box' : 'cone' }], [Material, { type: 'standard', ...amounts }])
    }
    frame()
    expect(draws()).toBe(2)
    expect(new Set(meshes().map((mesh) => mesh.material)).size).toBe(1)
  })

  test('gives each instance its own roughness and metalness', async () => {
    const sun = (
      <Entity>
        <DirectionalLight direction={[0, 0, -1]} />
      </Entity>
    )
    const { world, frame } = await mountStudio(sun)
    const surfaces = [{ roughness: 1 }, { roughness: 0.3 }, { roughness: 1, metalness: 1 }]
    surfaces.forEach((surface, n) =>
      world.spawn(MeshRenderer, at(n * 1.2 - 1.2), [Material, { type: 'standard', color: '#888', ...surface }]),
    )
    const picture = frame()
    const [matt, glossy, metal] = [-1.2, 0, 1.2].map((x) => colorAt(picture, x)[0])
    expect(glossy).toBeGreaterThan(matt + 50)
    expect(metal).toBeLessThan(matt - 5)
  })

  test('with no sky, flat metal is lit by the ambient light, and by a sun the same with and without shadows', async () => {
    const { world, frame, renderer } = await mountStudio(null)
    const ambient = world.spawn([AmbientLight, { intensity: 0.2 }])
    world.spawn(MeshRenderer, [Material, { type: 'standard', metalness: 1, roughness: 0.1 }])
    expectNear(frame().centre, [76, 76, 76], 20)
    world.set(ambient, AmbientLight, { intensity: 0 })
    world.spawn([DirectionalLight, { direction: [0, -1, -1] }])
    const unshadowed = frame().centre
    expect(unshadowed[0]).toBeGreaterThan(70)
    renderer.shadowMap.enabled = true
    expectNear(frame().centre, unshadowed)
  })

  test.each(TYPES)('flashes and fades with no new shader, and nothing left over: %s', async (type) => {
    const { world, frame, renderer } = await mountStudio()
    world.spawn([ToneMapping, { curve: 'none' }])
    const spawn = () => world.spawn(MeshRenderer, [Material, { type, color: 'black', metalness: 1 }])
    const box = spawn()
    frame()
    const memory = { ...renderer.info.memory }
    const compile = vi.spyOn(renderer.getContext(), 'createProgram')
    for (let n = 10; n >= 0; n--) {
      world.set(box, Material, { emissive: 'red', opacity: n / 10 })
      expectNear(frame().centre, [25.5 * n, 0, 0])
    }
    world.destroy(box)
    frame()
    spawn()
    expect(frame().covered).toBe(256)
    expect(compile).not.toHaveBeenCalled()
    expect(renderer.info.memory).toEqual(memory)
  })

  test.each(['/pair.glb', '/puppet.glb'])('fades a tinted glTF model with no new shader: %s', async (src) => {
    const { world, frame, loaded, renderer } = await mountStudio()
    const model = world.spawn([MeshRenderer, { src }], [Material, { color: 'red' }])
    const solid = await loaded()
    const compile = vi.spyOn(renderer.getContext(), 'createProgram')
    for (const opacity of [0.8, 0.6, 0.4]) {
      world.set(model, Material, { opacity })
      const picture = frame()
      expect(picture.count((x, y) => Math.abs(picture.at(x, y)[0] - 255 * opacity) < 3)).toBe(solid.covered)
    }
    expect(solid.covered).toBeGreaterThan(0)
    expect(compile).not.toHaveBeenCalled()
  })

  test('blends the instances of one draw from far to near, as they move', async () => {
    const { world, frame, draws } = await mountStudio()
    const near = world.spawn(MeshRenderer, at(0, 0, 2), [Material, { color: 'red', opacity: 0.5 }])
    world.spawn(MeshRenderer, [Material, { color: 'blue', opacity: 0.5 }])
    expectNear(frame().centre, [128, 0, 64])
    expect(draws()).toBe(1)
    world.set(near, Transform, { position: [0, 0, -2] })
    expectNear(frame().centre, [64, 0, 128])
  })

  test("keeps a model's texture, and draws the side asked for", async () => {
    const { world, loaded, frame } = await mountStudio()
    const square = world.spawn([MeshRenderer, { src: '/square.obj' }], [Material, { type: 'unlit', color: 'yellow' }])
    expect(quarters(await loaded())).toEqual([RED, GREEN, [0, 0, 0], [255, 255, 0]])
    world.set(square, Material, { side: 'back' })
    expect(frame().covered).toBe(0)
  })

  test.each(TYPES)('leaves a character its skin and its pose: %s', async (type) => {
    const { world, loaded, frame } = await mountStudio()
    const hero = world.spawn([Md2Character, CHARACTER], Animator, [Material, { type, emissive: 'blue' }])
    expectNear(quarters(await loaded(), 0.25)[0], [255, 0, 255], 60)
    world.set(hero, Animator, { clip: 'right' })
    frame(0.25)
    expectNear(colorAt(frame(0.25), 1.25, 0.25), [0, 255, 255], 60)
  })
})

describe('maps', () => {
  test('are upright on shapes, models and characters', async () => {
    const { world, loaded } = await mountStudio()
    const style = [Material, { map: '/square.png', smooth: false }] as const
    const things = [
      () => world.spawn([MeshRenderer, { shape: 'box' }], style),
      () => world.spawn([MeshRenderer, { shape: 'plane' }], style),
      () => world.spawn([MeshRenderer, { src: '/square.obj' }], style),
      () => world.spawn([Md2Character, { ...CHARACTER, skin: '/grey.png' }], style),
    ]
    for (const spawn of things) {
      const thing = spawn()
      expect(quarters(await loaded(), 0.25)).toEqual([RED, GREEN, BLUE, WHITE])
      world.destroy(thing)
    }
    for (const shape of ['sphere', 'cylinder', 'cone', 'capsule'] as const) {
      const thing = world.spawn([MeshRenderer, { shape }], style)
      const picture = await loaded()
      expect([RED, GREEN], shape).toContainEqual(colorAt(picture, 0.07, 0.2))
      expect([BLUE, WHITE], shape).toContainEqual(colorAt(picture, 0.07, -0.2))
      world.destroy(thing)
    }
  })

  test('repeat, cut out, and keep their colours', async () => {
    const { world, loaded } = await mountStudio()
    const box = world.spawn(MeshRenderer, [Transform, { scale: 4 }], [Material, { map: '/square.png', repeat: 2 }])
    expect(quarters(await loaded())).toEqual([WHITE, BLUE, GREEN, RED])
    world.set(box, Material, { map: '/half.png', repeat: 1 })
    expect((await loaded()).covered).toBeCloseTo(2048, -2.5)
    world.set(box, Material, { map: '/grey.png' })
    expectNear((await loaded()).centre, [128, 128, 128], 1)
    world.set(box, Material, { color: 'black', emissiveMap: '/grey.png' })
    expectNear((await loaded()).centre, [128, 128, 128], 1)
  })

  test.each(['phong', 'standard'] as const)('of normals lean up with green and right with red: %s', async (type) => {
    const { world, loaded, frame } = await mountStudio(null)
    const sun = world.spawn(DirectionalLight)
    const style = (normalMap: string) => [Material, { type, normalMap, roughness: 1 }] as const
    for (const [normalMap, x, y] of [['/up.png', 0, 1] as const, ['/right.png', 1, 0] as const]) {
      const things = [
        world.spawn(MeshRenderer, at(-1.2), style(normalMap)),
        world.spawn([Md2Character, { ...CHARACTER, skin: '/grey.png' }], at(1.2), style(normalMap)),
      ]
      world.set(sun, DirectionalLight, { direction: [-x, -y, -0.5] })
      const facing = await loaded()
      world.set(sun, DirectionalLight, { direction: [x, y, -0.5] })
      const averted = frame()
      for (const across of [-1.2, 1.2])
        expect(colorAt(facing, across)[0] - colorAt(averted, across)[0]).toBeGreaterThan(50)
      for (const thing of things) world.destroy(thing)
    }
  })

  test('leave the plain colour, or the last map, showing while they load', async () => {
    const { world, loaded, frame } = await mountStudio()
    const box = world.spawn(MeshRenderer, [Material, { color: 'red', map: '/grey.png' }])
    expect(frame().centre).toEqual(RED)
    await loaded()
    world.set(box, Material, { map: '/square.png' })
    expectNear(frame().centre, [128, 0, 0])
  })

  test('report a failure once, draw the rest, and are freed after the last user', async () => {
    const { world, loaded, errors, frame, renderer } = await mountStudio()
    frame()
    const { textures } = renderer.info.memory
    const boxes = [1, 2].map((repeat) =>
      world.spawn(MeshRenderer, [Material, { map: '/grey.png', normalMap: '/gone.png', repeat }]),
    )
    expectNear((await loaded()).centre, [128, 128, 128])
    expect(errors.map((error) => error.url)).toEqual(['/gone.png'])
    expect(renderer.info.memory.textures).toBe(textures + 1)
    for (const box of boxes) world.destroy(box)
    frame()
    expect(renderer.info.memory.textures).toBe(textures)
  })
})
