import { Animator, defineMaterial, Material, Md2Character, MeshRenderer, Transform } from 'playset'
import { BackSide, DoubleSide, MeshBasicMaterial, ShaderMaterial } from 'three'
import { expect, test, vi } from 'vitest'
import { BLUE, CHARACTER, colorAt, GREEN, mountStudio, RED } from './studio.js'

const flat = () => new MeshBasicMaterial()

function patched() {
  const material = flat()
  material.color.set('black')
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace('vec4( diffuse, opacity )', 'vec4(1.0)')
  }
  return material
}

const handWritten = () =>
  new ShaderMaterial({
    vertexShader: `varying vec3 tint;
      void main(){ tint = instanceColor; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
    fragmentShader: 'varying vec3 tint; void main() { gl_FragColor = vec4(tint, 1.0); }',
  })

test.each([flat, patched, handWritten])('a custom material is batched, tinted, posed and kept: %o', async (create) => {
  const material = create()
  const onDispose = vi.fn<() => void>()
  material.addEventListener('dispose', onDispose)
  const Mine = defineMaterial('Mine', material)
  const { world, loaded, draws, frame, unmount } = await mountStudio(null)
  world.spawn([MeshRenderer, { color: 'red' }], Mine, [Transform, { position: [-1, 1, 0] }])
  world.spawn(MeshRenderer, Mine, [Material, { color: 'lime' }], [Transform, { position: [1, 1, 0] }])
  world.spawn([Md2Character, { ...CHARACTER, tint: 'blue' }], Mine, [Animator, { clip: 'left' }])
  const picture = await loaded()
  expect([colorAt(picture, -1, 1), colorAt(picture, 1, 1), colorAt(picture, -1)]).toEqual([RED, GREEN, BLUE])
  expect(draws()).toBe(2)
  material.visible = false
  expect(frame().covered).toBe(0)
  unmount()
  expect(onDispose).not.toHaveBeenCalled()
})

test('a see-through material that three draws in two passes still follows its owner', async () => {
  const material = new MeshBasicMaterial({ transparent: true, side: DoubleSide })
  const { world, loaded, frame } = await mountStudio(null)
  world.spawn([Md2Character, CHARACTER], defineMaterial('Mine', material))
  expect((await loaded()).covered).toBe(256)
  material.side = BackSide
  material.needsUpdate = true
  expect(frame().covered).toBe(0)
})

test('a hot reload shows the new material', async () => {
  const { world, frame } = await mountStudio()
  world.spawn(MeshRenderer, defineMaterial('Mine', new MeshBasicMaterial({ color: 'red' })))
  expect(frame().centre).toEqual(RED)
  world.use(defineMaterial('Mine', new MeshBasicMaterial({ color: 'blue' })))
  expect(frame().centre).toEqual(BLUE)
})

test('defineMaterial refuses what is no material', () => {
  expect(() => defineMaterial('Mine', flat as never)).toThrow(/Mine.*no three.js material/)
})
