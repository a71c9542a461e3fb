import { Bloom, BrightnessContrast, EffectComposer } from '@react-three/postprocessing'
import { Camera, Camera2D, Entity, MeshRenderer, Particles, Skybox, Sprite, Transform } from 'playset'
import type { ReactNode } from 'react'
import { expect, test } from 'vitest'
import { pngOf, readFrom } from '../support/files.js'
import { FlatLight, mountGame } from '../support/mount.js'
import { distance } from '../support/picture.js'

const At = ({ position, children }: { position: number[]; children: ReactNode }) => (
  <Entity>
    <Transform position={position} />
    {children}
  </Entity>
)

test('a composer follows the cameras, and with no effect to speak of changes no colour', async () => {
  const { read } = readFrom({ '/art.png': await pngOf([['#c84', '#28a']]) })
  const scene = (camera: number, brightness?: number) => (
    <>
      <Skybox lighting={0} />
      <FlatLight />
      <At position={[0, 0, 4]}>
        <Camera priority={Number(camera === 0)} />
      </At>
      <At position={[1, 1, 3]}>
        <Camera priority={Number(camera === 1)} />
      </At>
      <At position={[200, 0, 0]}>
        <Camera2D priority={Number(camera === 2)} />
      </At>
      <At position={[0, 0, 0]}>
        <MeshRenderer shape="box" color="#a53" />
      </At>
      <At position={[200, 0, 0]}>
        <Sprite src="/art.png" />
      </At>
      {brightness !== undefined && (
        <EffectComposer multisampling={0}>
          <BrightnessContrast brightness={brightness} />
        </EffectComposer>
      )}
    </>
  )
  const game = await mountGame(scene(0), { read })
  await game.loaded()
  const plain = [0, 1, 2].map((camera) => (game.rerender(scene(camera)), game.frame()))
  expect(plain[0].centre).toEqual([170, 85, 51])
  expect(plain[2].at(24, 32)).toEqual([204, 136, 68])

  game.rerender(scene(0, -1))
  await expect.poll(() => game.frame().centre).toEqual([0, 0, 0])
  for (const camera of [0, 1, 2, 0]) {
    game.rerender(scene(camera, 0))
    await expect.poll(() => game.frame().differences(plain[camera]), { timeout: 10_000 }).toBe(0)
  }
  expect(game.errors).toEqual([])
})

test('bloom spreads what is brighter than white, and nothing else', async () => {
  const scene = (intensity: number) => (
    <>
      <color attach="background" args={['#000']} />
      <Particles burst={1} speed={0} size={1} shape="square" intensity={intensity} key={intensity} />
      <EffectComposer multisampling={0}>
        <Bloom mipmapBlur levels={3} luminanceThreshold={1.1} />
      </EffectComposer>
    </>
  )
  const game = await mountGame(scene(1))
  await expect.poll(() => game.frame().centre, { timeout: 10_000 }).toEqual([255, 255, 255])
  expect(distance(game.frame().at(42, 32), [0, 0, 0])).toBeLessThan(2)
  game.rerender(scene(8))
  await expect.poll(() => game.frame().at(42, 32)[0], { timeout: 10_000 }).toBeGreaterThan(30)
})
