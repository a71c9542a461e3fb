import { Animator, getClips, Collider, createWorld, MeshRenderer, Part, raycast, type PlaysetError } from 'playset/core'
import { isGltf, parseGltf } from 'playset/formats'
import { expect, onTestFinished, test } from 'vitest'
import { describeCorpus } from '../corpus.js'
import { pair, puppet, type GltfBuilder } from './build-gltf.js'

function worldWith(files: Record<string, Uint8Array>) {
  const errors: PlaysetError[] = []
  const asked: string[] = []
  async function read(url: string) {
    asked.push(url)
    if (!files[url]) throw new Error('no such file')
    return files[url]
  }
  const world = createWorld({ read, onError: (error) => errors.push(error) })
  onTestFinished(() => world.dispose())
  return { world, errors, asked }
}

test.each(['puppet.glb', 'PUPPET.GLTF?v=2', 'blob:1234'])('an Animator plays the first clip of %s', async (src) => {
  const { world, errors, asked } = worldWith({
    [src]: src.includes('GLTF') ? puppet().gltf() : puppet().glb(),
  })
  const entity = world.spawn([MeshRenderer, { src }], Animator)
  await world.ready()
  world.step(30)
  expect(world.get(entity, Animator)).toMatchObject({ duration: 1, time: expect.closeTo(0.5) })
  expect([getClips(world, entity), errors, asked]).toEqual([['Reach', 'Lift'], [], [src]])
})

test('a file with a byte order mark and no extension is glTF, wherever its letters of several bytes fall', () => {
  for (const padding of ['', ' ']) {
    const json = JSON.stringify({ asset: { copyright: 'é'.repeat(200), version: '2.0' } })
    expect(isGltf('blob:1234', new TextEncoder().encode(`\ufeff${padding}${json}`))).toBe(true)
  }
  expect(isGltf('blob:1234', new TextEncoder().encode('\ufeffv 0 0 0'))).toBe(false)
})

test('parseGltf lists the nodes of the scene to show, parents first', () => {
  const nodes = [{ name: 'leaf' }, { name: 'elsewhere' }, { children: [0] }]
  const json = { asset: { version: '2.0' }, nodes, scene: 1, scenes: [{ nodes: [1] }, { nodes: [2] }] }
  const { rootNodes, nodeNames } = parseGltf(new TextEncoder().encode(JSON.stringify(json)), 'a.gltf')
  expect(rootNodes).toEqual([2])
  expect([...nodeNames]).toEqual([
    [2, ''],
    [0, 'leaf'],
  ])
})

test('a model spawned in a tick plays from the next, whether or not it had loaded', async () => {
  const { world } = worldWith({ 'a.glb': puppet().glb() })
  const times: number[] = []
  for (let round = 0; round < 2; round++) {
    let entity = 0
    world.addSystem(() => void (entity ||= world.spawn([MeshRenderer, { src: 'a.glb' }], Animator)))
    world.step(1)
    await world.ready()
    world.step(6)
    times.push(world.get(entity, Animator).time)
  }
  expect(times).toEqual([expect.closeTo(0.1), times[0]])
})

test('clips go with their model', async () => {
  const unnamed = puppet()
  unnamed.clip(undefined, 0, 'scale', [0], [1, 1, 1])
  unnamed.clip('Lift', 0, 'scale', [0], [1, 1, 1])
  const { world, errors } = worldWith({ 'a.glb': unnamed.glb(), 'b.glb': pair().glb() })
  const [a, b] = ['a.glb', 'b.glb'].map((src) => world.spawn([MeshRenderer, { src }], Animator))
  await world.ready()
  expect([getClips(world, a), getClips(world, b)]).toEqual([['Reach', 'Lift', 'animation_2', 'Lift_2'], []])
  world.set(a, MeshRenderer, { src: 'b.glb' })
  world.step(1)
  expect([getClips(world, a), world.get(a, Animator).duration, errors]).toEqual([[], 0, []])
})

test('a model with no Animator holds no tick, and lists its clips only outside them', async () => {
  const { world } = worldWith({ 'a.glb': puppet().glb() })
  const model = world.spawn([MeshRenderer, { src: 'a.glb' }])
  const seenByTicks: string[] = []
  world.addSystem(() => void seenByTicks.push(...getClips(world, model)))
  world.step(2)
  const hash = world.hash()
  await expect.poll(() => getClips(world, model)).toEqual(['Reach', 'Lift'])
  expect(world.hash()).toBe(hash)
  world.step(2)
  expect([world.has(model, Animator), seenByTicks]).toEqual([false, []])
})

test('an Animator that a tick adds later runs alike, whether or not the model had loaded', async () => {
  async function play(hasLoaded: boolean) {
    const { world } = worldWith({ 'a.glb': puppet().glb() })
    const model = world.spawn([MeshRenderer, { src: 'a.glb' }])
    if (hasLoaded) await expect.poll(() => getClips(world, model)).toHaveLength(2)
    const seen: unknown[] = []
    world.addSystem(() => {
      if (world.tick === 2) world.add(model, Animator, { clip: 'Lift' })
      seen.push({ ...world.tryGet(model, Animator), clips: getClips(world, model) })
    })
    world.step(3)
    expect(world.held).toBe(!hasLoaded)
    await world.ready()
    world.step(6)
    expect(world.get(model, Animator).time).toBeCloseTo(0.1)
    return [seen, world.hash()]
  }
  expect(await play(true)).toEqual(await play(false))
})

test('a Part holds the clock for its model, whichever comes first and after a restore', () => {
  const [modelFirst, partFirst, restored] = [0, 1, 2].map(() => worldWith({ 'a.glb': puppet().glb() }).world)
  modelFirst.spawnChild(modelFirst.spawn([MeshRenderer, { src: 'a.glb' }]), [Part, { name: 'Body' }])
  const parent = partFirst.spawn()
  partFirst.spawnChild(parent, [Part, { name: 'Body' }])
  partFirst.add(parent, MeshRenderer, { src: 'a.glb' })
  restored.use(MeshRenderer, Part)
  restored.restore(modelFirst.snapshot())
  expect([modelFirst.held, partFirst.held, restored.held]).toEqual([true, true, true])
})

test('an unknown part is reported once, with the names that there are', async () => {
  const { world, errors } = worldWith({ 'a.glb': puppet().glb() })
  const model = world.spawn([MeshRenderer, { src: 'a.glb' }])
  for (const name of ['hand.r', 'foot', 'foot']) world.reparent(world.spawn([Part, { name }]), model)
  await world.ready()
  world.step(2)
  expect(errors.map(({ message }) => message)).toEqual([
    expect.stringMatching(/a\.glb has no part "foot".*hand\.r, Body/),
  ])
})

const edited = (edit: (json: GltfBuilder['json']) => unknown) => {
  const file = puppet()
  edit(file.json)
  return file.glb()
}

test.each([
  ['GLTF_TRUNCATED', /ends after 100 of/, puppet().glb().subarray(0, 100)],
  ['GLTF_INVALID', /JSON/, puppet().gltf().subarray(0, 100)],
  ['FILE_IS_HTML', /HTML/, new TextEncoder().encode('<!doctype html><html>')],
  ['GLTF_UNSUPPORTED', /EXT_unheard_of/, edited((json) => (json.extensionsRequired = ['EXT_unheard_of']))],
  ['GLTF_UNSUPPORTED', /1\.0/, edited((json) => (json.asset.version = '1.0'))],
  ['GLTF_INVALID', /inside itself/, edited((json) => (json.nodes[0].children = [0]))],
  ['GLTF_INVALID', /"meshes" have no entry "7"/, edited((json) => (json.nodes[1].mesh = 7))],
  ['GLTF_INVALID', /accessor 0 lies outside/, edited((json) => (json.accessors[0].count = 999))],
  ['FILE_TOO_LARGE', /1 GiB/, edited((json) => json.accessors.push({ type: 'VEC3', componentType: 5126, count: 1e9 }))],
])('%s: %s', async (code, problem, bytes) => {
  const { world, errors } = worldWith({ 'bad.glb': bytes })
  const entity = world.spawn([MeshRenderer, { src: 'bad.glb' }], [Animator, { loop: false }])
  await world.ready()
  world.step(1)
  expect(errors).toEqual([expect.objectContaining({ code, url: 'bad.glb', message: expect.stringMatching(problem) })])
  expect(world.get(entity, Animator).finished).toBe(true)
})

test('a mesh collider takes the placed triangles, from a buffer beside the file', async () => {
  const file = pair()
  const files = { 'art/a.gltf': file.gltf('https://elsewhere.invalid/a.bin'), 'art/a.bin': file.bin }
  const { world, errors } = worldWith(files)
  world.spawn([Collider, { shape: 'mesh' }], [MeshRenderer, { src: 'art/a.gltf' }])
  await world.ready()
  const hits = [-1.2, 0, 1.2].map((x) => !!raycast(world, { origin: [x, 0.1, 5], direction: [0, 0, -1] }))
  expect([hits, errors]).toEqual([[true, false, true], []])
})

describeCorpus('glTF', (corpus) => {
  type Figures = { animations: { name: string; duration: number }[] }
  test.each(corpus.expected<Figures>('gltf'))('%s has its clips', async (src, { animations }) => {
    const world = createWorld({ read: (url) => corpus.read(url) })
    onTestFinished(() => world.dispose())
    const entity = world.spawn([MeshRenderer, { src }], Animator)
    await world.ready()
    const found = getClips(world, entity).map((clip) => {
      world.set(entity, Animator, { clip })
      return { name: clip, duration: world.get(entity, Animator).duration }
    })
    expect(found).toEqual(animations.map(({ name, duration }) => ({ name, duration: expect.closeTo(duration, 4) })))
  })
})
