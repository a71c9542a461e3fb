import {
  color,
  defineMaterial,
  Entity,
  i32,
  Material,
  Md2Character,
  MeshRenderer,
  oneOf,
  Transform,
  vec2,
} from 'playset'
import { DirectionalLight, MeshToonMaterial, PointLight, ShaderMaterial } from 'three'
import { expect, test, vi } from 'vitest'
import { pair, puppet } from '../../../core/test/gltf/build-gltf.js'
import { pngOf, SQUARE_OBJ } from '../support/files.js'
import { BLUE, CHARACTER, colorAt, expectNear, GREEN, mountStudio, quarters, RED, WHITE } from './studio.js'

const BLACK = [0, 0, 0]

/** Cuts a square of side 1 away from its left, and lets what is left glow. */
const Wipe = defineMaterial('Wipe', {
  fields: { amount: 0, glow: color('black') },
  fragment: 'if (position.x + 0.5 < fields.amount) discard; emissive += fields.glow;',
})

/** One square with the picture of `/square.png`. A point elsewhere in the file keeps it out of any batch. */
async function texturedGltf(kind: 'still' | 'skinned' | 'alone'): Promise<Uint8Array> {
  const file = kind === 'still' ? pair() : puppet()
  if (kind === 'still') file.json.nodes = [{ mesh: 0 }]
  if (kind === 'alone') file.add('nodes', { mesh: file.square(undefined, {}, { mode: 0 }), translation: [9, 9, 0] })
  const png = await pngOf([
    ['#f00', '#0f0'],
    ['#00f', '#fff'],
  ])
  const source = file.add('images', { bufferView: file.view(png), mimeType: 'image/png' })
  const index = file.add('textures', { source, sampler: file.add('samplers', { magFilter: 9728 }) })
  file.json.materials[0].pbrMetallicRoughness.baseColorTexture = { index }
  file.json.meshes[0].primitives[0].attributes.TEXCOORD_0 = file.accessor('VEC2', [0, 1, 1, 1, 1, 0, 0, 0])
  delete file.json.animations
  return file.glb()
}

const modelFiles = async () => ({
  '/unit.obj': new TextEncoder().encode(SQUARE_OBJ.replace(/^v .*/gm, (line) => line.replaceAll('1', '0.5'))),
  '/still.glb': await texturedGltf('still'),
  '/skinned.glb': await texturedGltf('skinned'),
  '/alone.glb': await texturedGltf('alone'),
})

const crisp = [Material, { smooth: false, side: 'double' }] as const
const MODELS = {
  shape: [
    [MeshRenderer, { shape: 'plane' }],
    [Material, { ...crisp[1], map: '/square.png' }],
  ],
  obj: [[MeshRenderer, { src: '/unit.obj' }], crisp],
  md2: [[Md2Character, CHARACTER], crisp],
  still: [[MeshRenderer, { src: '/still.glb' }], crisp],
  skinned: [[MeshRenderer, { src: '/skinned.glb' }], crisp],
  alone: [[MeshRenderer, { src: '/alone.glb' }], crisp],
} as const

test('each kind of model keeps its texture and its batch, with fields for each entity', async () => {
  const { world, loaded, frame, draws, errors } = await mountStudio(undefined, await modelFiles())
  for (const [kind, parts] of Object.entries(MODELS)) {
    const [left, middle] = [-1.5, 0].map((x) =>
      world.spawn(...parts, Wipe, [Transform, { position: [x, 0, 0] }] as const),
    )
    expect(quarters(await loaded(), 0.3), kind).toEqual([RED, GREEN, BLUE, WHITE])
    world.set(middle, Wipe, { amount: 0.5, glow: 'blue' })
    const picture = frame()
    expect(picture.covered, kind).toBe(256 + 128)
    expect([colorAt(picture, -1.8, 0.3), colorAt(picture, -0.3, 0.3)], kind).toEqual([RED, BLACK])
    expect(colorAt(picture, 0.3, 0.3), kind).toEqual([0, 255, 255])
    if (kind !== 'alone') expect(draws(), kind).toBe(1)
    world.destroy(left)
    world.destroy(middle)
  }
  expect(errors).toEqual([])
})

test.each([new DirectionalLight('white', 2), new PointLight('white', 2, 0, 0)])(
  'what is discarded casts no shadow from a $type',
  async (light) => {
    light.position.set(0, 10, 10)
    light.castShadow = true
    const { world, loaded, frame, renderer } = await mountStudio(<primitive object={light} />, await modelFiles())
    renderer.shadowMap.enabled = true
    world.spawn(MeshRenderer, [Transform, { position: [0, 0, -2], scale: 4 }])
    for (const [kind, parts] of Object.entries(MODELS)) {
      const entity = world.spawn(...parts, Wipe, [Transform, { position: [0, 1, 1] }] as const)
      const whole = await loaded()
      world.set(entity, Wipe, { amount: 0.5 })
      const shaded = [whole, frame()].flatMap((picture) => [-0.3, 0.3].map((x) => colorAt(picture, x)[0] < 60))
      expect(shaded, kind).toEqual([true, true, false, true])
      world.destroy(entity)
    }
  },
)

test('a crowd follows columns and a restore, and compiles nothing meanwhile', async () => {
  const { world, frame, draws, renderer } = await mountStudio()
  // Enough to fill several lines of the texture of fields.
  for (let i = 0; i < 5000; i++) world.spawn()
  for (const x of [-1.5, 0, 1.5])
    world.spawn([MeshRenderer, { shape: 'plane' }], Wipe, [Transform, { position: [x, 0, 0] }])
  expect(frame().covered).toBe(768)
  const saved = world.snapshot()
  const programs = renderer.info.programs!.length
  world.addSystem(() => {
    const query = world.query(Wipe)
    for (const [i, index] of query.indices.entries()) query.columns(Wipe).amount[index] = i / 4
  })
  world.step()
  expect([frame().covered, draws(), renderer.info.programs!.length]).toEqual([256 + 192 + 128, 1, programs])
  world.restore(saved)
  expect(frame().covered).toBe(768)
})

test('tags combine, whatever their names, with every kind of field', async () => {
  const level = { value: 1 }
  const declarations = 'uniform float level; float rand(float x) { return x * level; }'
  const Move = defineMaterial('Move', {
    fields: { by: vec2() },
    uniforms: { level: { value: 2 } },
    declarations,
    vertex: 'position.x += rand(fields.by.y);',
  })
  const Paint = defineMaterial('Paint', {
    fields: { active: false, count: i32(), channel: oneOf('red', 'green'), note: '' },
    uniforms: { level },
    declarations,
    fragment:
      'if (fields.active) { color.rgb = vec3(0.0); color[fields.channel] = rand(float(fields.count - 2)); } // done',
  })
  const { frame } = await mountStudio(
    <Entity>
      <MeshRenderer shape="plane" />
      <Material type="unlit" />
      <Move by={[0, 0.5]} />
      <Paint active count={3} channel="green" />
      <Wipe amount={1.5} />
    </Entity>,
  )
  expect([frame().covered, colorAt(frame(), 1.3)]).toEqual([128, GREEN])
  level.value = 0
  expect(colorAt(frame(), 1.3)).toEqual(BLACK)
})

test('a shader can blend, and reads the time and the world position', async () => {
  const fragment = 'color = vec4(step(1.0, time), step(1.0, worldPosition.x), worldNormal.z, 0.5);'
  const { world, frame } = await mountStudio()
  world.spawn([MeshRenderer, { shape: 'plane' }], defineMaterial('Ghost', { fragment, transparent: true }), [
    Transform,
    { position: [1, 0, 0] },
  ])
  expectNear(colorAt(frame(), 0.7), [0, 0, 128])
  world.step(70)
  expectNear(colorAt(frame(), 1.3), [128, 128, 128])
})

test('a three.js material keeps the textures, and reads the fields', async () => {
  const toon = new MeshToonMaterial()
  const handWritten = new ShaderMaterial({
    vertexShader: `uniform mat3 mapTransform; varying vec2 at;
      void main() { at = (mapTransform * vec3(uv, 1.0)).xy; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
    fragmentShader: `uniform sampler2D map; varying vec2 at;
      void main() { gl_FragColor = vec4(texture(map, at).rgb * fields.gain, 1.0); }`,
  })
  const { world, loaded, frame } = await mountStudio(undefined, await modelFiles())
  for (const Own of [
    defineMaterial('Toon', { material: toon, fields: { gain: 1 }, fragment: 'color.rgb *= fields.gain;' }),
    defineMaterial('HandWritten', { material: handWritten, fields: { gain: 1 } }),
  ]) {
    for (const [kind, parts] of Object.entries(MODELS)) {
      const entity = world.spawn(...parts, Own, Wipe)
      expect(quarters(await loaded(), 0.3), `${Own.name} ${kind}`).toEqual([RED, GREEN, BLUE, WHITE])
      world.set(entity, Own, { gain: 0 })
      world.set(entity, Wipe, { amount: 0.5 })
      expect([frame().covered, colorAt(frame(), 0.3, 0.3)], `${Own.name} ${kind}`).toEqual([128, BLACK])
      world.destroy(entity)
    }
  }
  expect(toon.map).toBeNull()
})

test('GLSL that does not compile is reported once, and left out', async () => {
  const { world, frame, errors } = await mountStudio()
  const logged = vi.mocked(console.error).mockImplementation(() => {})
  const Broken = defineMaterial('Broken', { fragment: 'color.rgb = mistake;' })
  for (const x of [-1, 1]) world.spawn([MeshRenderer, { shape: 'plane' }], Broken, [Transform, { position: [x, 0, 0] }])
  frame()
  frame()
  expect(frame().covered).toBe(512)
  expect(errors.map(({ code, message }) => `${code} ${message}`)).toEqual([
    expect.stringMatching(/^INVALID_SHADER.*Broken.*mistake/),
  ])
  logged.mockClear()
})

test.each([
  [{ fragmentShader: '' }, /no option "fragmentShader"/],
  [{ fields: { amount: 0 }, fragment: 'color.a = fields.amout;' }, /fields.amout.*amount/],
  [{ fragment: 'void main() {}' }, /main function/],
  [{ uniforms: { level: 1 } }, /"level" with no value/],
  [{ fields: Object.fromEntries(Array.from({ length: 65 }, (_, i) => [`n${i}`, 0])) }, /65 numbers/],
])('bad options are refused: %j', (options, message) => {
  expect(() => defineMaterial('Bad', options as never)).toThrow(message)
})
