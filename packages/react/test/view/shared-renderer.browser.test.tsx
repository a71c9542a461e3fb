import { AmbientLight, MeshRenderer } from 'playset'
import { DynamicDrawUsage, WebGLRenderer, WebGLRenderTarget } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { readFrom, texturedSquare } from '../support/files.js'
import { createView, newWorld } from '../support/headless-view.js'
import { Picture } from '../support/picture.js'

function newRenderer() {
  const renderer = new WebGLRenderer({ alpha: true })
  onTestFinished(() => {
    renderer.dispose()
    renderer.forceContextLoss()
  })
  return renderer
}

async function showSquare(renderer: WebGLRenderer, read: (url: string) => Promise<Uint8Array>, color: string) {
  const { world, view, host } = createView(newWorld({ read }), renderer)
  world.spawn([MeshRenderer, { src: '/square.obj', color }])
  world.spawn([MeshRenderer, { color }])
  world.spawn([AmbientLight, { intensity: 1 }])
  const target = new WebGLRenderTarget(64, 64)
  function draw() {
    view.update(0)
    renderer.setRenderTarget(target)
    renderer.render(host.scene, host.camera)
    const picture = Picture.read(renderer, target)
    return { box: picture.centre, corner: picture.at(42, 42) }
  }
  draw()
  await expect.poll(() => world.assets.loading).toBe(false)
  return { view, draw }
}

const plain = (rgb: number[]) => ({ box: rgb, corner: rgb })

test('views on one renderer draw to their own targets and share GPU resources until the last goes', async () => {
  const renderer = newRenderer()
  const { read, asked } = readFrom(await texturedSquare())
  const first = await showSquare(renderer, read, 'red')
  expect(first.draw()).toEqual(plain([255, 0, 0]))
  const { memory } = renderer.info
  const alone = { ...memory, programs: renderer.info.programs!.length }

  const uploads = vi.spyOn(renderer.getContext(), 'bufferData')
  const second = await showSquare(renderer, read, 'blue')
  expect([second.draw(), first.draw()]).toEqual([plain([0, 0, 255]), plain([255, 0, 0])])
  // The one new texture is the second target, and the only new buffers are those of its instances.
  expect([memory.textures, renderer.info.programs!.length]).toEqual([alone.textures + 1, alone.programs])
  expect(new Set(uploads.mock.calls.map(([, , usage]) => usage))).toEqual(new Set([DynamicDrawUsage]))
  expect(asked).toHaveLength(3)

  first.view.dispose()
  expect([second.draw(), memory.geometries]).toEqual([plain([0, 0, 255]), 2])
  second.view.dispose()
  expect([memory.geometries, memory.textures, renderer.info.programs]).toEqual([0, alone.textures, []])
})

test('views on two renderers share the files, and each frees its own GPU resources', async () => {
  const { read, asked } = readFrom(await texturedSquare())
  const renderers = [newRenderer(), newRenderer()]
  const first = await showSquare(renderers[0], read, 'red')
  const second = await showSquare(renderers[1], read, 'blue')
  first.draw()
  first.view.dispose()
  expect([second.draw(), asked.length]).toEqual([plain([0, 0, 255]), 3])
  expect(renderers.map(({ info }) => info.memory.geometries)).toEqual([0, 2])
})
