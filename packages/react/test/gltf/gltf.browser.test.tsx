import {
  AmbientLight,
  Animator,
  Entity,
  Freeze,
  getVariants,
  Material,
  MeshRenderer,
  ModelCamera,
  ModelLights,
  ModelNodes,
  Part,
  Transform,
} from 'playset'
import { modelAsset } from 'playset/extend'
import type { ReactNode } from 'react'
import type { MeshStandardMaterial } from 'three'
import { expect, test, vi } from 'vitest'
import { GltfBuilder, pair, puppet } from '../../../core/test/gltf/build-gltf.js'
import { KTX2_FLAGS, ktx2Square } from '../../../core/test/gltf/ktx2-images.js'
import { Frames } from '../../src/render/view/frames.js'
import { pngOf, readFrom } from '../support/files.js'
import { FlatLight, FrontCamera, mountGame } from '../support/mount.js'
import type { Picture } from '../support/picture.js'

const [WHITE, RED, GREEN, NOTHING] = [
  [255, 255, 255],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 0],
]
const at = (picture: Picture, x: number, y: number) => picture.at(32 + x * 16, 32 - y * 16)
const staged = (scene: ReactNode) => (
  <>
    <FrontCamera />
    <FlatLight />
    {scene}
  </>
)

async function show(scene: ReactNode, files: Record<string, Uint8Array>) {
  const { read, asked } = readFrom(files)
  const game = await mountGame(staged(scene), { read })
  await game.world.ready()
  const picture = await game.loaded()
  const after = (ticks: number) => Array.from({ length: ticks }, () => game.frame(1 / 60)).at(-1)!
  function change(next: ReactNode) {
    game.rerender(staged(next))
    return game.frame()
  }
  return { ...game, picture, after, change, asked }
}

function Model({ y = 0, color = 'white', children }: { y?: number; color?: string; children?: ReactNode }) {
  return (
    <Entity>
      <Transform position={[0, y, 0]} />
      <MeshRenderer src="a.glb" color={color} />
      {children}
    </Entity>
  )
}

test('still models are one draw, until a part of one is restyled or hidden', async () => {
  const scene = (parts?: ReactNode) => (
    <>
      <Model y={1}>{parts}</Model>
      <Model y={-1} color="lime" />
    </>
  )
  const game = await show(scene(), { 'a.glb': pair().glb() })
  const corners = (picture: Picture) => [at(picture, -1, 1), at(picture, 1, 1), at(picture, -1, -1), at(picture, 1, -1)]
  expect([corners(game.picture), game.draws()]).toEqual([[WHITE, WHITE, GREEN, GREEN], 1])
  const restyled = game.change(
    scene(
      <>
        <Part name="Left" visible={false} />
        <Part name="Right.001">
          <Material type="unlit" color="red" />
        </Part>
      </>,
    ),
  )
  expect(corners(restyled)).toEqual([NOTHING, RED, GREEN, GREEN])
  expect([corners(game.change(scene(<Part name="Left" />))), game.draws(), game.errors]).toEqual([
    [WHITE, WHITE, GREEN, GREEN],
    1,
    [],
  ])
})

test('each entity plays its own clip in its own colour, and all is freed', async () => {
  const game = await show(
    <>
      <Model y={-1} color="red" />
      <Model>
        <Animator clip="Lift" />
      </Model>
    </>,
    { 'a.glb': puppet().glb() },
  )
  const picture = game.after(31)
  expect([at(picture, 1, -1), at(picture, 0, -1), at(picture, 0, 1), at(picture, 0, 0)]).toEqual([
    RED,
    NOTHING,
    WHITE,
    NOTHING,
  ])
  expect(game.change(null).covered).toBe(0)
  expect([game.renderer.info.memory, game.errors]).toEqual([{ geometries: 0, textures: 0 }, []])
})

test('with no Animator the first clip plays for show, and rests in a pause and a Freeze', async () => {
  const game = await show(<Model />, { 'a.glb': puppet().glb() })
  const { world } = game
  const [view] = world.service(Frames).views
  for (const stop of [(on: boolean) => (world.paused = on), (on: boolean) => (world.resource(Freeze).active = on)]) {
    stop(true)
    expect([at(game.after(31), 0, 0), view.needsFrame]).toEqual([WHITE, false])
    stop(false)
  }
  const picture = game.after(31)
  expect([at(picture, 0, 0), at(picture, 1, 0), view.needsFrame]).toEqual([NOTHING, WHITE, true])
  expect([world.query(Animator).count, world.needsTick]).toEqual([0, false])
})

test('a change of clip fades', async () => {
  const scene = (clip: string) => (
    <Model>
      <Animator clip={clip} speed={0} fade={1} />
    </Model>
  )
  const game = await show(scene('Reach'), { 'a.glb': puppet().glb() })
  game.after(2)
  game.change(scene('Lift'))
  const picture = game.after(31)
  expect([-0.1, 0.1, 0.9, 1.1].map((y) => at(picture, 0, y))).toEqual([NOTHING, WHITE, WHITE, NOTHING])
})

test('what hangs on a bone covers it in every frame, and is culled with it', async () => {
  const game = await show(
    <Entity onUpdate={({ world, entity }) => void (world.get(entity, Transform).position.y += 0.1)}>
      <Transform position={[-5, -1, 0]} scale={[3, 1, 1]} />
      <MeshRenderer src="a.glb" />
      <Animator speed={5} />
      <Part name="hand.r">
        <Entity>
          <Transform position={[0, 0, 1]} scale={[1.02, 1.02, 1]} />
          <MeshRenderer shape="plane" color="red" />
          <Material type="unlit" />
        </Entity>
      </Part>
    </Entity>,
    { 'a.glb': puppet().glb() },
  )
  game.after(7)
  for (let frame = 0; frame < 6; frame++) {
    const picture = game.frame(0.011)
    expect([picture.count((x, y) => picture.at(x, y)[1] > 0), picture.covered > 100, game.draws()]).toEqual([
      0,
      true,
      2,
    ])
  }
})

test('morph targets play', async () => {
  const file = new GltfBuilder()
  const targets = [{ POSITION: file.accessor('VEC3', [0, 3, 0, 0, 3, 0, 0, 3, 0, 0, 3, 0]) }]
  file.clip(
    'Rise',
    file.add('nodes', { mesh: file.square(file.paint(1, 1, 1), {}, { targets }) }),
    'weights',
    [0, 1],
    [0, 1],
  )
  const picture = (await show(<Model />, { 'a.glb': file.glb() })).after(21)
  expect([at(picture, 0, 0), at(picture, 0, 1)]).toEqual([NOTHING, WHITE])
})

test('a texture is upright, and a missing one is named and done without', async () => {
  const file = new GltfBuilder()
  const TEXCOORD_0 = file.accessor('VEC2', [0, 1, 1, 1, 1, 0, 0, 0])
  for (const [i, uri] of ['flag.png', 'gone.png'].entries()) {
    const baseColorTexture = { index: file.add('textures', { source: file.add('images', { uri }) }) }
    file.add('nodes', {
      mesh: file.square(file.paint(1, 1, 1, { baseColorTexture }), { TEXCOORD_0 }),
      translation: [i, 0, 0],
    })
  }
  const { picture, errors } = await show(<Model />, {
    'a.glb': file.glb(),
    'flag.png': await pngOf([['#f00'], ['#0f0']]),
  })
  expect([at(picture, 0, 0.25), at(picture, 0, -0.25), at(picture, 1, 0)]).toEqual([RED, GREEN, WHITE])
  expect(errors.map(({ message }) => message)).toEqual([expect.stringMatching(/a\.glb: its texture gone\.png/)])
})

test('bare metal is not black', async () => {
  const file = new GltfBuilder()
  file.add('nodes', { mesh: file.square() })
  expect((await show(<Model />, { 'a.glb': file.glb() })).picture.centre[0]).toBeGreaterThan(200)
})

/** Gives the first mesh the variants "Red", and "Green #2", whose colour is in `green.png`. */
async function withVariants(file: GltfBuilder) {
  const [primitive] = file.json.meshes[0].primitives
  const baseColorTexture = { index: file.add('textures', { source: file.add('images', { uri: 'green.png' }) }) }
  const mappings = [
    { material: file.paint(1, 0, 0), variants: [0] },
    { material: file.paint(1, 1, 1, { baseColorTexture }), variants: [1] },
    { material: 99, variants: [2] },
  ]
  primitive.attributes.TEXCOORD_0 = file.accessor('VEC2', [0, 1, 1, 1, 1, 0, 0, 0])
  primitive.extensions = { KHR_materials_variants: { mappings } }
  file.json.extensions = { KHR_materials_variants: { variants: [{ name: 'Red' }, { name: 'Green #2' }, {}] } }
  return { 'a.glb': file.glb(), 'green.png': await pngOf([['#0f0']]) }
}

test.for([
  { kind: 'still', build: pair, node: '', x: 1 },
  { kind: 'piece of a', build: pair, node: 'Left', x: 0 },
  { kind: 'skinned', build: puppet, node: '', x: 1 },
])('a $kind model changes its variant in batches, with no reload and no gap', async ({ build, node, x }) => {
  const scene = (...variants: string[]) =>
    variants.map((variant, i) => (
      <Entity key={i} name={`model${i}`}>
        <Transform position={[0, i - 1, 0]} />
        <MeshRenderer src="a.glb" node={node} variant={variant} />
      </Entity>
    ))
  const game = await show(scene('Red', 'Red', ''), await withVariants(build()))
  const column = (picture: Picture) => [-1, 0, 1].map((y) => at(picture, x, y))
  // The clip that plays for show has then moved the skinned model to x = 1, where it has to stay.
  expect([column(game.after(31)), game.draws(), game.asked]).toEqual([[RED, RED, WHITE], 2, ['a.glb']])
  expect(getVariants(game.world, 'model0')).toEqual(['Red', 'Green #2', 'variant_2'])

  let before = column(game.frame())
  for (const [variant, color] of [
    ['Green #2', GREEN],
    ['', WHITE],
    ['Red', RED],
  ] as const) {
    const seen = new Set([String(column(game.change(scene(variant, variant, variant))))])
    const wanted = [color, color, color]
    await expect.poll(() => seen.add(String(column(game.frame()))).has(String(wanted)), { interval: 1 }).toBe(true)
    for (const shown of seen) expect([String(before), String(wanted)]).toContain(shown)
    before = wanted
  }
  expect([game.draws(), game.asked, game.errors]).toEqual([1, ['a.glb', 'green.png'], []])
  game.change(null)
  game.frame()
  expect(game.renderer.info.memory.geometries).toBe(0)
})

test('an unknown or damaged variant is reported once, and leaves the own materials', async () => {
  const scene = ['Blue', 'Blue', 'variant_2', 'Green #2'].map((variant, i) => (
    <Entity key={i}>
      <Transform position={[0, i - 1, 0]} />
      <MeshRenderer src="a.glb" variant={variant} />
    </Entity>
  ))
  const { picture, errors } = await show(scene, { 'a.glb': (await withVariants(pair()))['a.glb'] })
  expect([-1, 0, 1].map((y) => at(picture, 1, y))).toEqual([WHITE, WHITE, WHITE])
  expect(errors.map(({ code }) => code).toSorted()).toEqual(['ASSET_FAILED', 'GLTF_INVALID', 'UNKNOWN_VARIANT'])
  expect(errors.map(({ message }) => message).join()).toMatch(
    /a\.glb: it has no variant "Blue"\. Use one of: .*Red.*Green #2/,
  )
})

/** Lossy formats keep a colour only roughly. */
const roughly = (color: readonly number[]) => color.map((channel) => (channel > 235 ? 255 : channel < 20 ? 0 : channel))
const flagIn = (picture: Picture) => [at(picture, 0, 0.3), at(picture, -0.3, -0.3), at(picture, 0.3, -0.3)].map(roughly)

test.for([
  { name: 'etc1s', corner: GREEN, isCompressed: true },
  { name: 'uastc', corner: NOTHING, isCompressed: true },
  { name: 'odd', corner: GREEN, isCompressed: false },
] as const)(
  'the KTX2 texture $name is upright, and compressed if it can be',
  async ({ name, corner, isCompressed }) => {
    const upload = vi.spyOn(WebGL2RenderingContext.prototype, 'compressedTexSubImage2D')
    const { picture, errors } = await show(<Model />, { 'a.glb': ktx2Square(KTX2_FLAGS[name]) })
    const uploads = upload.mock.calls.length
    upload.mockRestore()
    expect([flagIn(picture), uploads > 0, errors]).toEqual([[RED, GREEN, corner], isCompressed, []])
  },
)

test('a KTX2 file is a map, and a damaged one is named unless the model has another image', async () => {
  const damaged = KTX2_FLAGS.etc1s.slice(0, -4)
  const scene = (src: string, map = '') => (
    <Entity>
      <MeshRenderer shape="plane" src={src} />
      {map && <Material type="unlit" map={map} />}
    </Entity>
  )
  const game = await show(scene('', 'flag.ktx2'), {
    'flag.ktx2': KTX2_FLAGS.etc1s,
    'spare.glb': ktx2Square(damaged, 'green.png'),
    'green.png': await pngOf([['#0f0']]),
    'damaged.glb': ktx2Square(damaged),
  })
  expect(flagIn(game.picture)).toEqual([RED, GREEN, GREEN])
  game.change(scene('spare.glb'))
  expect([flagIn(await game.loaded()), game.errors]).toEqual([[GREEN, GREEN, GREEN], []])
  game.change(scene('damaged.glb'))
  expect(flagIn(await game.loaded())).toEqual([WHITE, WHITE, WHITE])
  expect(game.errors.map(({ message }) => message)).toEqual([
    expect.stringMatching(/damaged\.glb.*KTX2 file is cut short/),
  ])
})

/** A matt white wall, and 2 units before it a nameless node that a clip takes to x = 1.5 in half a second. */
function wallWith(node: object, more: object): Uint8Array {
  const file = new GltfBuilder()
  const extensions = { KHR_materials_specular: { specularFactor: 0 } }
  const material = file.add('materials', { pbrMetallicRoughness: { metallicFactor: 0 }, extensions })
  file.add('nodes', { mesh: file.square(material), scale: [4, 4, 1] })
  const carrier = file.add('nodes', { translation: [0, 0, 2], ...node })
  file.clip('Slide', carrier, 'translation', [0, 0.5, 9], [0, 0, 2, 1.5, 0, 2, 1.5, 0, 2])
  Object.assign(file.json, more)
  return file.glb()
}

test.for([
  { type: 'directional', intensity: Math.PI / 4, isEven: true },
  { type: 'point', intensity: Math.PI, isEven: false },
  { type: 'spot', intensity: Math.PI, isEven: false, spot: { innerConeAngle: 0.1, outerConeAngle: 0.4 } },
])(
  "a file's $type light shines on request, as brightly as it says, and follows its node",
  async ({ isEven, ...light }) => {
    const lights = [{ ...light, color: [1, 0, 0] }]
    const file = wallWith(
      { extensions: { KHR_lights_punctual: { light: 0 } } },
      { extensions: { KHR_lights_punctual: { lights } } },
    )
    const scene = (tags?: ReactNode) => (
      <>
        <FrontCamera />
        <Entity>
          <AmbientLight intensity={0} />
        </Entity>
        <Model>{tags}</Model>
      </>
    )
    const game = await mountGame(scene(), { read: readFrom({ 'a.glb': file }).read })
    expect((await game.loaded()).centre).toEqual(NOTHING)
    game.rerender(
      scene(
        <>
          <ModelNodes />
          <ModelLights />
        </>,
      ),
    )
    await game.world.ready()
    // A quarter of the light that would show the wall's full colour.
    const isQuarter = (picture: Picture, x: number) =>
      Math.abs(at(picture, x, 0)[0] - 137) < 14 && at(picture, x, 0)[1] === 0
    const first = await game.loaded()
    expect([isQuarter(first, 0), isQuarter(first, 1.5)]).toEqual([true, isEven])
    const later = Array.from({ length: 8 }, () => game.frame(0.08)).at(-1)!
    expect([isQuarter(later, 0), isQuarter(later, 1.5), game.errors]).toEqual([isEven, true, []])
  },
)

test.for([
  { type: 'perspective', perspective: { yfov: Math.PI / 2, znear: 0.1 } },
  { type: 'orthographic', orthographic: { xmag: 2, ymag: 2, znear: 0, zfar: 9 } },
])("a file's $type camera follows its node, and an unknown one is reported", async (camera) => {
  const scene = (name?: string) => (
    <>
      <FlatLight />
      <Model>
        <ModelCamera name={name} />
      </Model>
    </>
  )
  const files = { 'a.glb': wallWith({ name: 'Eye', camera: 0 }, { cameras: [camera] }) }
  const game = await mountGame(scene(), { read: readFrom(files).read })
  await game.world.ready()
  // The wall just fills the view, until the camera has moved 1.5 of its 4 units.
  await game.loaded()
  expect(game.frame().covered).toBe(64 * 64)
  expect([Array.from({ length: 8 }, () => game.frame(0.08)).at(-1)!.covered, game.errors]).toEqual([40 * 64, []])
  game.rerender(scene('Ear'))
  await expect
    .poll(() => game.errors.map(({ message }) => message))
    .toEqual([expect.stringMatching(/no camera "Ear".*Use one of: .*Eye/)])
})

test('a specular-glossiness material has its diffuse colour, and the gloss of its alpha', async () => {
  const file = new GltfBuilder()
  const texture = (uri: string) => ({ index: file.add('textures', { source: file.add('images', { uri }) }) })
  const given = {
    diffuseTexture: texture('red.png'),
    specularFactor: [0, 0, 0],
    glossinessFactor: 0.5,
    specularGlossinessTexture: texture('gloss.png'),
  }
  const material = file.add('materials', { extensions: { KHR_materials_pbrSpecularGlossiness: given } })
  file.add('nodes', { mesh: file.square(material, { TEXCOORD_0: file.accessor('VEC2', [0, 1, 1, 1, 1, 0, 0, 0]) }) })
  file.json.extensionsUsed = file.json.extensionsRequired = ['KHR_materials_pbrSpecularGlossiness']
  const files = { 'a.glb': file.glb(), 'red.png': await pngOf([['#f00']]), 'gloss.png': await pngOf([['#fff8']]) }
  const game = await show(<Model />, files)
  // Tone mapping makes a full red a little paler.
  expect([game.picture.centre.map((channel) => Math.round(channel / 255)), game.errors]).toEqual([RED, []])
  const model = game.world.load(modelAsset, 'a.glb')
  const { roughness, roughnessMap } = model.value!.meshes![0].material as MeshStandardMaterial
  const context = new OffscreenCanvas(1, 1).getContext('2d')!
  context.drawImage(roughnessMap!.image as ImageBitmap, 0, 0)
  expect(roughness * context.getImageData(0, 0, 1, 1).data[1]).toBe(255 - 0x88 / 2)
})
