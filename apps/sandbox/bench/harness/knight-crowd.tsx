import { useFrame } from '@react-three/fiber'
import type { ReactNode } from 'react'
import { AnimationClip, AnimationMixer, Group, PropertyBinding, Vector3, type Object3D } from 'three'
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import heroUrl from '../../../../assets/rigged/hero.glb?url'
import { times, type Triple } from './cube-field.js'

// The work of the `skinned` suite, and three's side of it. Every character stays in its place, in view.

const [knightUrl] = Object.values(
  import.meta.glob<string>('../../../../../shared/corpus/gltf/KayKitKnight/Knight.glb', {
    eager: true,
    query: '?url',
    import: 'default',
  }),
)

/** The corpus's knight where that is beside the checkout, and otherwise the project's own hero. */
export const MODEL = knightUrl
  ? {
      plural: 'KayKit knights',
      url: knightUrl,
      walk: 'Walking_A',
      run: 'Running_A',
      attack: '1H_Melee_Attack_Chop',
      hand: 'hand.r',
    }
  : { plural: 'Playset heroes', url: heroUrl, walk: 'Walk', run: 'Run', attack: 'Attack', hand: 'rightHand' }

export const UPPER_BODY = 'spine'

export const clipOf = (n: number): string => [MODEL.run, MODEL.walk, 'Idle', 'Cheer'][n % 4]
export const startOf = (n: number): number => (n * 0.137) % 0.55
/** From 0 for a walk to 1 for a run. It changes in every tick, and never reaches either. */
export const paceOf = (n: number, tick: number): number => 0.5 + 0.45 * Math.sin(n + tick / 40)
export const cameraFor = (count: number): Triple => [0, 0, Math.sqrt(count) * 2.7]

/** On a wall that fills the view. */
export function placeOf(n: number, count: number): Triple {
  const columns = Math.ceil(Math.sqrt(count * 2))
  return [((n % columns) - columns / 2) * 3, (Math.floor(n / columns) - count / columns / 2) * 3, 0]
}

export interface ThreeCrowd {
  readonly group: Group
  readonly update: (dt: number) => void
  /** What is compared with Playset: each character's time in its clip, or its hand's x, y and z. */
  readonly results: () => number[]
}

const nodeOf = (model: Object3D, name: string): Object3D =>
  model.getObjectByName(PropertyBinding.sanitizeNodeName(name))!

/** The copies share their geometry, materials and clips. */
async function loadCopies(count: number): Promise<{ gltf: GLTF; group: Group }> {
  const gltf = await new GLTFLoader().loadAsync(MODEL.url)
  const group = new Group().add(...times(count, () => clone(gltf.scene)))
  for (const [n, model] of group.children.entries()) model.position.set(...placeOf(n, count))
  return { gltf, group }
}

export async function loadThreeCrowd(count: number): Promise<ThreeCrowd> {
  const { gltf, group } = await loadCopies(count)
  const actions = group.children.map((model, n) => {
    const action = new AnimationMixer(model).clipAction(AnimationClip.findByName(gltf.animations, clipOf(n))!).play()
    action.time = startOf(n)
    return action
  })
  return {
    group,
    update: (dt) => actions.forEach((action) => action.getMixer().update(dt)),
    results: () => actions.map((action) => action.time),
  }
}

/** three has no masks, so the clips are cut by bone, which also spares it the tracks that the layer hides. */
export async function loadThreeFighters(count: number, runAhead: number): Promise<ThreeCrowd> {
  const { gltf, group } = await loadCopies(count)
  const upperBody = nodeOf(gltf.scene, UPPER_BODY)
  function cut(name: string, isUpper: boolean): AnimationClip {
    const { duration, tracks } = AnimationClip.findByName(gltf.animations, name)!
    const kept = tracks.filter((track) => Boolean(upperBody.getObjectByName(track.name.split('.')[0])) === isUpper)
    return new AnimationClip(name, duration, kept)
  }
  const clips = [cut(MODEL.walk, false), cut(MODEL.run, false), cut(MODEL.attack, true)]
  const [walkLength, runLength] = clips.map((clip) => clip.duration)
  const fighters = group.children.map((model, n) => {
    const mixer = new AnimationMixer(model)
    const [walk, run, attack] = clips.map((clip) => mixer.clipAction(clip).play())
    run.time = runAhead * runLength
    attack.time = startOf(n)
    return { mixer, walk, run, hand: nodeOf(model, MODEL.hand), hitbox: new Vector3() }
  })
  let tick = 0
  function update(dt: number): void {
    tick++
    for (let n = 0; n < count; n++) {
      const { mixer, walk, run, hand, hitbox } = fighters[n]
      const pace = paceOf(n, tick)
      const cycle = walkLength + (runLength - walkLength) * pace
      walk.setEffectiveWeight(1 - pace).setDuration(cycle)
      run.setEffectiveWeight(pace).setDuration(cycle)
      mixer.update(dt)
      hand.getWorldPosition(hitbox)
    }
  }
  return { group, update, results: () => fighters.flatMap(({ hitbox }) => hitbox.toArray()) }
}

export function Mixers({ group, update }: ThreeCrowd): ReactNode {
  useFrame((_, dt) => update(dt))
  return <primitive object={group} />
}
