import { readFileSync } from 'node:fs'
import { AnimationClip, AnimationMixer, Box3, Vector3 } from 'three'
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js'
import { expect, test } from 'vitest'

function load(name: string): Promise<GLTF> {
  const bytes = readFileSync(new URL(`../assets/rigged/${name}.glb`, import.meta.url))
  return new GLTFLoader().parseAsync(Uint8Array.from(bytes).buffer, '')
}

/** Gives where a point of one of the hero's bones is at a time in a clip. */
async function play(name: string) {
  const { scene, animations } = await load('hero')
  const mixer = new AnimationMixer(scene)
  const clip = AnimationClip.findByName(animations, name)!
  mixer.clipAction(clip).play()
  function pointAt(time: number, bone: string, offset = new Vector3()): Vector3 {
    mixer.setTime(time)
    return scene.getObjectByName(bone)!.localToWorld(offset.clone())
  }
  return { duration: clip.duration, pointAt }
}

test.each(['hero', 'guard'])('the %s stands about 1.7 m tall on y = 0, and has a face that moves', async (name) => {
  const { scene } = await load(name)
  scene.updateMatrixWorld()
  const { min, max } = new Box3().setFromObject(scene, true)
  expect(min.y).toBeCloseTo(0)
  expect(Math.abs(max.y - 1.7)).toBeLessThan(0.1)
  expect(scene.getObjectByName('face')).toMatchObject({ morphTargetDictionary: { blink: 0, smile: 1 } })
})

test.each([
  { clip: 'Walk', x: 0, z: 1.25, stance: 0.55 },
  { clip: 'Run', x: 0, z: 4, stance: 0.27 },
  { clip: 'WalkBack', x: 0, z: -1.25, stance: 0.55 },
  { clip: 'StrafeLeft', x: 1.25, z: 0, stance: 0.55 },
  { clip: 'StrafeRight', x: -1.25, z: 0, stance: 0.55 },
])('a foot that is down in $clip stays in place at its speed', async ({ clip, x, z, stance }) => {
  const { duration, pointAt } = await play(clip)
  const ends = [new Vector3(0, -0.11, -0.09), new Vector3(0, -0.11, 0.19)]
  for (const [foot, start] of [
    ['leftFoot', 0],
    ['rightFoot', 0.5],
  ] as const) {
    const onGround = (share: number, end: Vector3): Vector3 => {
      const time = (start + share * stance) * duration
      return pointAt(time, foot, end).addScaledVector(new Vector3(x, 0, z), time)
    }
    for (let share = 0; share < 1; share += 0.05) {
      const slips = ends.map((end) => onGround(share, end).distanceTo(onGround(0.4, end).setY(0)))
      expect(Math.min(...slips), `${foot} at ${share}`).toBeLessThan(0.01)
    }
  }
})

test('a roll takes the root 2.4 m forwards', async () => {
  const { duration, pointAt } = await play('Roll')
  expect(pointAt(duration - 0.001, 'root').z).toBeCloseTo(2.4)
})
