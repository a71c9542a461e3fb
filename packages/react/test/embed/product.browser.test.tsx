import {
  Animator,
  createWorld,
  Entity,
  MeshRenderer,
  ToneMapping,
  type EmbedHandle,
  type EmbedProps,
  type World,
} from 'playset'
import { createRef } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { GltfBuilder, puppet } from '../../../core/test/gltf/build-gltf.js'
import { pngOf, readFrom } from '../support/files.js'
import { frames, mountPage, PATIENT } from './support.js'

const [RED, GREEN, BLUE] = [0, 1, 2].map((channel) => [0, 1, 2].map((i) => (i === channel ? 255 : 0)).concat(255))

/** An unlit square, which is green in its variant "Lime". */
function square(red: number, green: number, blue: number): Uint8Array {
  const file = new GltfBuilder()
  const variants = { mappings: [{ material: file.paint(0, 1, 0), variants: [0] }] }
  const mesh = file.square(file.paint(red, green, blue), {}, { extensions: { KHR_materials_variants: variants } })
  file.json.extensions = { KHR_materials_variants: { variants: [{ name: 'Lime' }] } }
  file.add('nodes', { mesh })
  return file.glb()
}

const FILES = {
  'red.glb': square(1, 0, 0),
  'green.glb': square(0, 1, 0),
  'blue.glb': square(0, 0, 1),
  'puppet.glb': puppet().glb(),
  'twin.glb': puppet().glb(),
}

/** One embed of one model. A file that `hold` names arrives when the function that it gives is called. */
function mountModel(props: EmbedProps = {}, files: Record<string, Uint8Array> = FILES) {
  const { view, render } = mountPage()
  const ref = createRef<EmbedHandle>()
  const held = new Map<string, Promise<void>>()
  const asked: string[] = []
  async function read(url: string) {
    asked.push(url)
    await held.get(url)
    return readFrom(files).read(url)
  }
  const world: World = createWorld({ read, capacity: 64 })
  onTestFinished(() => world.dispose())
  const one = view({ world, ref, ...props })
  return {
    ...one,
    world,
    asked,
    handle: () => ref.current!,
    bar: () => one.box().querySelector('progress'),
    hold(url: string) {
      let release!: () => void
      held.set(url, new Promise((resolve) => (release = resolve)))
      return release
    },
    show: (src: string, changed?: EmbedProps, more?: React.ReactNode) =>
      render(
        one.jsx(
          <Entity name="model">
            <MeshRenderer src={src} />
            {more}
          </Entity>,
          changed,
        ),
      ),
  }
}

test('a new src keeps the old model until it is ready, the last of several wins, and a failure shows the fallback', async () => {
  const progress: number[] = []
  const one = mountModel({ fallback: 'Gone', onProgress: ({ totalProgress }) => progress.push(totalProgress) })
  one.show('red.glb')
  await one.ready()
  const [releaseGreen, releaseBlue] = [one.hold('green.glb'), one.hold('blue.glb')]
  for (const src of ['green.glb', 'blue.glb']) {
    one.show(src)
    await expect.poll(() => one.asked, PATIENT).toContain(src)
  }
  releaseGreen()
  // The old model is really there, and not just its picture.
  one.canvas().getContext('2d')!.clearRect(0, 0, 64, 64)
  one.state().invalidate()
  await frames(3)
  expect([one.at(), one.status(), !!one.bar()]).toEqual([RED, 'ready', true])
  releaseBlue()
  const seen = new Set<string>()
  while (one.bar()) {
    await frames(1)
    seen.add(one.at().join())
  }
  expect([...seen].filter((color) => color !== RED.join())).toEqual([BLUE.join()])
  expect(progress.filter((value) => value === 0 || value === 1)).toEqual([0, 1, 0, 1])

  one.show('missing.glb')
  await expect.poll(() => one.box().textContent, PATIENT).toBe('Gone')
  await expect(one.handle().toBlob()).rejects.toMatchObject({ code: 'RENDER_FAILED' })
  one.show('red.glb')
  await one.ready()
  expect([one.at(), one.errors.map(({ url }) => url)]).toEqual([RED, ['missing.glb']])
})

test('it loads nothing until a key or a click, and toBlob gives the latest variant, also out of sight', async () => {
  const onVariantApplied = vi.fn()
  const one = mountModel({ reveal: 'manual', onVariantApplied })
  one.show('red.glb')
  await expect.poll(() => one.box()?.querySelector('button'), PATIENT).toBeTruthy()
  await frames(3)
  expect([one.asked, one.canvas(), one.handle().loaded]).toEqual([[], null, false])
  one.box().querySelector('button')!.focus()
  await userEvent.keyboard('{Enter}')
  await one.ready()
  expect([document.activeElement, one.box().querySelector('button')]).toEqual([one.box(), null])
  expect(one.handle().availableVariants).toEqual(['Lime'])

  async function pixelsOf(blob: Blob) {
    const context = new OffscreenCanvas(64, 64).getContext('2d')!
    context.drawImage(await createImageBitmap(blob), 0, 0)
    return [32, 0].map((at) => [...context.getImageData(at, at, 1, 1).data])
  }
  const away = { position: 'absolute', top: 5000 } as const
  one.show('red.glb', { style: away })
  await frames(3)
  one.show('red.glb', { style: away, variantName: 'Lime' })
  await frames(1)
  expect(await pixelsOf(await one.handle().toBlob())).toEqual([GREEN, [0, 0, 0, 0]])
  expect(onVariantApplied).toHaveBeenCalledOnce()
  const jpeg = await one.handle().toBlob({ mimeType: 'image/jpeg' })
  expect([jpeg.type, Math.min(...(await pixelsOf(jpeg))[1]) > 200]).toEqual(['image/jpeg', true])
  one.show('red.glb')
  await expect.poll(() => one.at(), PATIENT).toEqual(RED)
})

test('in a gallery each model is announced, and only a variant that no model ever had is a mistake', async () => {
  const lists: (readonly string[])[] = []
  const one = mountModel({ paused: true, onLoad: () => lists.push(one.handle().availableVariants) })
  const steps = [
    ['red.glb', 'Lime'],
    ['puppet.glb', 'Lime'],
    ['blue.glb', 'Lime'],
    ['twin.glb', undefined],
  ] as const
  for (const [i, [src, variantName]] of steps.entries()) {
    one.show(src, { variantName })
    await expect.poll(() => lists.length, PATIENT).toBe(i + 1)
    if (src === 'blue.glb') await expect.poll(() => one.at(), PATIENT).toEqual(GREEN)
  }
  expect([lists, one.errors]).toEqual([[['Lime'], [], ['Lime'], []], []])
  one.show('twin.glb', { variantName: 'Lmie' })
  await expect.poll(() => one.errors.map(({ code }) => code), PATIENT).toEqual(['UNKNOWN_VARIANT'])
  expect(lists).toHaveLength(4)
})

test('animationName chooses the clip, and the ref pauses, seeks and plays it once', async () => {
  const onFinished = vi.fn()
  const one = mountModel({ animationName: 'Lift', onFinished })
  one.show('puppet.glb')
  await one.ready()
  const handle = one.handle()
  expect([handle.availableAnimations, handle.duration]).toEqual([['Reach', 'Lift'], 0.5])
  handle.pause()
  await expect.poll(() => one.world.paused).toBe(true)
  handle.currentTime = 0.45
  await frames(2)
  expect(one.world.get(one.world.find('model')!, Animator)).toMatchObject({ clip: 'Lift', time: 0.45 })
  handle.play({ repetitions: 1 })
  await expect.poll(() => onFinished, PATIENT).toHaveBeenCalledOnce()
  expect(handle.currentTime).toBe(0.5)

  // A model that moves stays too, and the next one plays the same clip.
  const release = one.hold('twin.glb')
  one.show('twin.glb')
  await expect.poll(() => one.asked, PATIENT).toContain('twin.glb')
  one.canvas().getContext('2d')!.clearRect(0, 0, 64, 64)
  one.state().invalidate()
  await expect.poll(one.covered, PATIENT).toBeGreaterThan(0)
  release()
  await expect.poll(one.bar, PATIENT).toBeNull()
  expect([handle.duration, one.covered() > 0, one.errors]).toEqual([0.5, true, []])
})

test('exposure, the environment and the shadow follow their props, and a tag of the scene wins', async () => {
  const file = new GltfBuilder()
  const pbrMetallicRoughness = { baseColorFactor: [0.5, 0.5, 0.5, 1], metallicFactor: 0 }
  file.add('nodes', { mesh: file.square(file.add('materials', { pbrMetallicRoughness })) })
  const one = mountModel({}, { 'grey.glb': file.glb(), 'blue.png': await pngOf([['#00f', '#00f']]) })
  const hasShadow = () => one.world.store(one.world.componentNamed('playset/ContactShadow')!).count > 0
  one.show('grey.glb')
  await one.ready()
  const [normal] = one.at()
  expect(hasShadow()).toBe(true)
  one.show('grey.glb', { exposure: 0.2, shadowIntensity: 0 })
  await expect.poll(() => one.at()[0], PATIENT).toBeLessThan(normal - 40)
  expect(hasShadow()).toBe(false)
  one.show('grey.glb', { exposure: 0.2 }, <ToneMapping />)
  await expect.poll(() => one.at()[0], PATIENT).toBe(normal)
  one.show('grey.glb', { environmentImage: 'blue.png' })
  await expect.poll(() => one.at()[2] - one.at()[0], PATIENT).toBeGreaterThan(100)
  expect([one.at(0, 0)[3], one.errors]).toEqual([0, []])
})

test('on Android the button follows a link that names the model, and elsewhere there is none', async () => {
  const one = mountModel({ ar: true })
  one.show('red.glb')
  await one.ready()
  expect([one.handle().canActivateAR, one.box().querySelector('button')]).toEqual([false, null])
  const agent = vi.spyOn(navigator, 'userAgent', 'get').mockReturnValue('Mozilla/5.0 (Linux; Android 15) Chrome/140')
  const follow = vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => {})
  onTestFinished(() => [agent, follow].forEach((spy) => spy.mockRestore()))
  one.show('red.glb', { alt: 'Red' })
  await expect.poll(() => one.handle().canActivateAR).toBe(true)
  one.box().querySelector('button')!.click()
  const { searchParams } = new URL((follow.mock.contexts[0] as HTMLAnchorElement).href)
  expect(searchParams.get('file')).toBe(new URL('red.glb', document.baseURI).href)
})
