import { Animator, Material, Md2Character, MeshRenderer, Transform } from 'playset'
import { DirectionalLight, PointLight, SpotLight } from 'three'
import { expect, test } from 'vitest'
import type { Picture } from '../support/picture.js'
import { CHARACTER, colorAt, mountStudio } from './studio.js'

const LIGHTS = {
  directional: () => new DirectionalLight('white', 2),
  spot: () => new SpotLight('white', 2, 0, 0.4, 0, 0),
  point: () => new PointLight('white', 2, 0, 0),
}

/** A wall, lit from above at 45 degrees, so that what is at (x, 1, 1) shades (x, 0, 0). */
async function mountWall(kind: keyof typeof LIGHTS) {
  const light = LIGHTS[kind]()
  light.position.set(0, 10, 10)
  light.castShadow = true
  const studio = await mountStudio(<primitive object={light} />)
  studio.renderer.shadowMap.enabled = true
  const wall = studio.world.spawn(MeshRenderer, Material, [Transform, { position: [0, 0, -2], scale: 4 }])
  return { ...studio, wall }
}

const shaded = (picture: Picture, ...xs: number[]) => xs.map((x) => colorAt(picture, x)[0] < 60)

test.each(['directional', 'spot', 'point'] as const)('a character casts its pose from a %s light', async (kind) => {
  const { world, loaded, frame } = await mountWall(kind)
  // Turned over, as three casts shadows from back faces.
  const pose = { position: [0, 1, 1], rotation: [Math.PI, 0, 0] }
  const hero = world.spawn([Md2Character, CHARACTER], [Animator, { clip: 'left' }], [Transform, pose])
  expect(shaded(await loaded(), -1, 0, 1)).toEqual([true, false, false])
  world.set(hero, Animator, { clip: 'right' })
  frame(0.25)
  expect(shaded(frame(0.25), -1, 0, 1)).toEqual([false, false, true])
  world.add(hero, Material, { type: 'standard', map: '/half.png' })
  expect(shaded(await loaded(), 0, 0.8, 1.35)).toEqual([false, true, false])
})

test('mirrored and cut-out meshes cast what shows of them, unless told not to', async () => {
  const { world, loaded, frame, wall } = await mountWall('directional')
  const pose = { position: [0, 1, 1], scale: [-2, 1, 1] }
  const leaf = world.spawn([MeshRenderer, { shape: 'plane' }], [Material, { map: '/half.png' }], [Transform, pose])
  expect(shaded(await loaded(), -0.5, 0.5)).toEqual([false, true])
  for (const [entity, off, on] of [
    [leaf, { castShadow: false }, { castShadow: true }],
    [leaf, { opacity: 0 }, { opacity: 1 }],
    [wall, { receiveShadow: false }, { receiveShadow: true }],
  ] as const) {
    world.set(entity, Material, off)
    expect(shaded(frame(), 0.5)).toEqual([false])
    world.set(entity, Material, on)
    expect(shaded(frame(), 0.5)).toEqual([true])
  }
})
