import { useFrame } from '@react-three/fiber'
import { Animator, Camera, Entity, Md2Character, Transform } from 'playset'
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
import { times, type Triple } from '../harness/cube-field.js'
import { watchGpuMemory } from '../harness/gpu-memory.js'
import { garbageOf, nextTask, race } from '../harness/measure.js'
import { fiberRig, gameRig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// Every goblin stays in its place, in view, and loops one of five clips from a time of its own.

const COUNT = 1000
const CLIPS = ['stand', 'run', 'attack', 'pain', 'death']
const SCALE = 1.8 / 56

const clipOf = (n: number): string => CLIPS[n % CLIPS.length]
const startOf = (n: number): number => ((n + 1) * Math.SQRT2) % 0.3
const cameraFor = (count: number): Triple => [0, 0, Math.sqrt(count) * 1.6]

/** On a wall that fills the view. */
function placeOf(n: number, count: number): Triple {
  const columns = Math.ceil(Math.sqrt(count * 1.6))
  return [((n % columns) - columns / 2) * 2, (Math.floor(n / columns) - count / columns / 2) * 2, 0]
}

const crowd = (count: number): ReactNode => (
  <>
    <Entity>
      <Transform position={cameraFor(count)} />
      <Camera />
    </Entity>
    {times(count, (n) => (
      <Entity key={n}>
        <Transform position={placeOf(n, count)} />
        <Md2Character src={modelUrl} skin={skinUrl} scale={SCALE} origin={[0, 0, 0]} />
        <Animator clip={clipOf(n)} time={startOf(n)} />
      </Entity>
    ))}
  </>
)

interface ThreeCrowd {
  readonly group: Group
  readonly actions: AnimationAction[]
}

/** three at its best: one geometry, material and set of clips for all, and matrices that are worked out once. */
async function loadThreeCrowd(): Promise<ThreeCrowd> {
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
  const actions = times(COUNT, (n) => {
    const mesh = new Mesh(geometry, material)
    mesh.position.set(...placeOf(n, COUNT))
    // MD2Loader mirrors a model and faces it along +X. This undoes both.
    mesh.scale.set(SCALE, SCALE, -SCALE)
    mesh.rotation.y = -Math.PI / 2
    mesh.updateMatrix()
    mesh.matrixAutoUpdate = false
    group.add(mesh)
    const action = new AnimationMixer(mesh).clipAction(AnimationClip.findByName(animations, clipOf(n))!).play()
    action.time = startOf(n)
    return action
  })
  return { group, actions }
}

function Mixers({ group, actions }: ThreeCrowd): ReactNode {
  useFrame((_, dt) => actions.forEach((action) => action.getMixer().update(dt)))
  return <primitive object={group} />
}

/** Weighted by position, so that two characters cannot trade times unnoticed. */
const checksum = (clipTimes: number[]): number => clipTimes.reduce((sum, time, n) => sum + time * (n + 1), 0)

export default async function md2(): Promise<Row[]> {
  const threeCrowd = await loadThreeCrowd()
  const three = await fiberRig(<Mixers {...threeCrowd} />, cameraFor(COUNT))
  const playset = await gameRig(crowd(COUNT))
  const tenfold = await gameRig(crowd(COUNT * 10))
  const [ourMemory, theirMemory] = [playset, three].map(({ context }) => watchGpuMemory(context))
  const pixels = { playset: playset.verifyThenStub(), three: three.verifyThenStub() }
  checkEqual('pixels covered', pixels, 0.02)
  // Ten times as many goblins, each a tenth of the area.
  checkEqual('pixels covered', { playset: pixels.playset, tenfold: tenfold.verifyThenStub() }, 0.1)

  // The skin holds no clock, so it arrives some frames in.
  for (let frame = 0; frame < 1000 && ourMemory().images === 0; frame++) {
    for (const rig of [playset, three, tenfold]) rig.run()
    await nextTask()
  }

  const ms = await race({ playset, three, tenfold })
  const { world } = playset
  checkEqual(
    'clip times',
    {
      playset: checksum(world.query(Animator).entities.map((goblin) => world.get(goblin, Animator).time)),
      three: checksum(threeCrowd.actions.map((action) => action.time)),
    },
    1e-4,
  )
  const [ours, theirs] = [ourMemory(), theirMemory()]
  checkEqual('bytes of skin', { playset: ours.images, three: theirs.images })
  await race({ playset, tenfold }, { warmUp: 1000, samples: 1 })

  const work = 'Frame of 1,000 MD2 characters'
  const against = 'MD2Loader and mixers'
  const onGpu = { unit: 'KiB', against }
  return [
    { work, unit: 'ms', playset: ms.playset, against, value: ms.three, atLeast: 30 },
    { work: `${work}: draws`, unit: '', playset: playset.draws, atMost: 1 },
    { work: `${work}: garbage`, unit: 'B', playset: garbageOf(playset), against, value: garbageOf(three) },
    {
      work: '1,000 MD2 characters on the GPU, without the skin',
      playset: ours.other / 1024,
      value: theirs.other / 1024,
      atLeast: 15,
      ...onGpu,
    },
    {
      work: '1,000 MD2 characters on the GPU, with the skin',
      playset: (ours.other + ours.images) / 1024,
      value: (theirs.other + theirs.images) / 1024,
      ...onGpu,
    },
    {
      work: 'Frame of 10,000 MD2 characters',
      unit: 'ms',
      playset: ms.tenfold,
      against: '1,000',
      value: ms.playset,
      atMost: 12,
    },
    {
      work: 'Frame of 10,000 MD2 characters: garbage',
      unit: 'B',
      playset: garbageOf(tenfold),
      against: '1,000',
      value: garbageOf(playset),
    },
  ]
}
