import { AnimationMixer, AnimationUtils, PropertyBinding, type AnimationClip, type Object3D } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'

export interface Played {
  clip: string
  time: number
  weight?: number
  /** Plays only the tracks of this node and those below it. */
  only?: string
  /** Leaves those out. */
  except?: string
  additive?: boolean
}

/** A model as three.js loads and poses it, to compare with. */
export async function loadInThree(bytes: Uint8Array) {
  const loader = new GLTFLoader().register(() => ({ name: 'no_textures', loadTexture: async () => null! }))
  const { scene, animations } = await loader.parseAsync(Uint8Array.from(bytes).buffer, '')
  const mixer = new AnimationMixer(scene)
  const node = (name: string): Object3D => scene.getObjectByName(PropertyBinding.sanitizeNodeName(name))!
  const clipOf = (name: string): AnimationClip => animations.find((clip) => clip.name === name)!

  function pose(...played: Played[]): void {
    mixer.stopAllAction()
    for (const { clip: name, time, weight = 1, only, except, additive } of played) {
      const clip = clipOf(name).clone()
      const isBelow = (track: { name: string }, top: string) => !!node(top).getObjectByName(track.name.split('.')[0])
      clip.tracks = clip.tracks.filter(
        (track) => (!only || isBelow(track, only)) && !(except && isBelow(track, except)),
      )
      if (additive) AnimationUtils.makeClipAdditive(clip)
      Object.assign(mixer.clipAction(clip).play(), { time, weight, paused: true })
    }
    mixer.update(0)
    scene.updateMatrixWorld(true)
  }
  return { scene, animations, node, clipOf, pose }
}
