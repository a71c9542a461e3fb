import { useFrame } from '@react-three/fiber'
import { parsePcx } from 'playset/formats'
import type { ReactNode } from 'react'
import {
  AnimationClip,
  AnimationMixer,
  DataTexture,
  Group,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  MeshPhongMaterial,
  SRGBColorSpace,
  type AnimationAction,
} from 'three'
import { MD2Loader } from 'three/addons/loaders/MD2Loader.js'
import skinUrl from '../../../../assets/characters/goblin/goblin.pcx?url'
import modelUrl from '../../../../assets/characters/goblin/tris.md2?url'
import { times, type Triple } from './cube-field.js'

// Every goblin stays in its place, in view, and loops one of five clips from a time of its own.

const CLIPS = ['stand', 'run', 'attack', 'pain', 'death']
export const SCALE = 1.8 / 56

export const clipOf = (n: number): string => CLIPS[n % CLIPS.length]
export const startOf = (n: number): number => ((n + 1) * Math.SQRT2) % 0.3
export const cameraFor = (count: number): Triple => [0, 0, Math.sqrt(count) * 1.6]

/** On a wall that fills the view. */
export function placeOf(n: number, count: number): Triple {
  const columns = Math.ceil(Math.sqrt(count * 1.6))
  return [((n % columns) - columns / 2) * 2, (Math.floor(n / columns) - count / columns / 2) * 2, 0]
}

interface ThreeCrowd {
  readonly group: Group
  readonly actions: AnimationAction[]
}

/** three at its best: one geometry, material and set of clips for all, and matrices that are worked out once. */
export async function loadThreeCrowd(count: number): Promise<ThreeCrowd> {
  const geometry = await new MD2Loader().loadAsync(modelUrl)
  const { animations } = geometry as unknown as { animations: AnimationClip[] }
  const { rgba, width, height } = parsePcx(await (await fetch(skinUrl)).arrayBuffer())
  const map = Object.assign(new DataTexture(rgba, width, height), {
    colorSpace: SRGBColorSpace,
    flipY: true,
    generateMipmaps: true,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    needsUpdate: true,
  })
  const material = new MeshPhongMaterial({ map })
  const group = new Group()
  const actions = times(count, (n) => {
    const mesh = new Mesh(geometry, material)
    mesh.position.set(...placeOf(n, count))
    // MD2Loader mirrors a model and faces it along +X. This undoes both.
    mesh.scale.set(SCALE, SCALE, -SCALE)
    mesh.rotation.y = -Math.PI / 2
    mesh.updateMatrixWorld()
    mesh.matrixAutoUpdate = false
    mesh.matrixWorldAutoUpdate = false
    group.add(mesh)
    const action = new AnimationMixer(mesh).clipAction(AnimationClip.findByName(animations, clipOf(n))!).play()
    action.time = startOf(n)
    return action
  })
  return { group, actions }
}

export function Mixers({ group, actions }: ThreeCrowd): ReactNode {
  useFrame((_, dt) => actions.forEach((action) => action.getMixer().update(dt)))
  return <primitive object={group} />
}
