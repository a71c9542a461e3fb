import { Animator, Area, Camera, Collider, Entity, MeshRenderer, Part, Transform, useSystem, type World } from 'playset'
import { Playback } from 'playset/core'
import type { ReactNode } from 'react'
import { times } from '../harness/cube-field.js'
import {
  cameraFor,
  clipOf,
  loadThreeCrowd,
  loadThreeFighters,
  Mixers,
  MODEL,
  paceOf,
  placeOf,
  startOf,
  UPPER_BODY,
} from '../harness/knight-crowd.js'
import { race } from '../harness/measure.js'
import { askEach, onOwnPage } from '../harness/own-page.js'
import { fiberRig, gameRig, stubDrawing, type Rig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// A run is one tick and one frame. Playset also tests its hitboxes for overlaps, where three only finds their places.

const CROWD = 300
const FIGHTERS = 100
const BLENDS = { move: { [MODEL.walk]: 0, [MODEL.run]: 1 } }
const ROUNDS = { warmUp: 100, samples: 9, runsPerSample: 6, inFrames: true }
const AGAINST = "three's mixers"

function Wall({ count, contentOf }: { count: number; contentOf: (n: number) => ReactNode }): ReactNode {
  return (
    <>
      <Entity>
        <Transform position={cameraFor(count)} />
        <Camera />
      </Entity>
      {times(count, (n) => (
        <Entity key={n}>
          <Transform position={placeOf(n, count)} />
          <MeshRenderer src={MODEL.url} />
          {contentOf(n)}
        </Entity>
      ))}
    </>
  )
}

const fighter = (n: number): ReactNode => (
  <>
    <Animator clip="move" blends={BLENDS} fade={0} />
    <Part name={UPPER_BODY}>
      <Animator clip={MODEL.attack} time={startOf(n)} fade={0} />
    </Part>
    <Part name={MODEL.hand}>
      <Entity>
        <Area />
        <Collider shape="sphere" />
      </Entity>
    </Part>
  </>
)

function Fighters(): ReactNode {
  useSystem(({ world }) => {
    let n = 0
    world.query(Animator, MeshRenderer).each((_, animator) => (animator.blend.x = paceOf(n++, world.tick + 1)))
  })
  return <Wall count={FIGHTERS} contentOf={fighter} />
}

async function playsetOn(rig: Rig & { world: World }, resultsOf: (world: World) => number[]) {
  // A model is made ready for drawing in frames, and every contender must run as many ticks. These frames have none.
  do {
    rig.advance(0)
    await new Promise((resolve) => setTimeout(resolve, 50))
  } while (rig.state.gl.info.render.triangles === 0 && rig.world.assets.errors.length === 0)
  return Object.assign(rig, {
    results: () => resultsOf(rig.world),
    triangles: () => rig.state.gl.info.render.triangles,
  })
}

const openCrowd = onOwnPage('Playset crowd', async (count: number) => {
  const rig = await gameRig(<Wall count={count} contentOf={(n) => <Animator clip={clipOf(n)} time={startOf(n)} />} />)
  // Without a GPU, one real frame of the larger crowd takes half a minute. Its triangles are counted instead.
  if (count > CROWD) stubDrawing(rig.context, () => rig.draws++)
  return playsetOn(rig, (world) => world.query(Animator).entities.map((knight) => world.get(knight, Animator).time))
})

const openFighters = onOwnPage('Playset fighters', async () => {
  const rig = await playsetOn(await gameRig(<Fighters />), (world) =>
    world.query(Area).entities.flatMap((hitbox) => {
      const { x, y, z } = world.worldPosition(hitbox)
      return [x, y, z]
    }),
  )
  /** The share of a cycle by which Playset shifts the run into step with the walk, which three has to be told. */
  function runAhead(): number {
    const [first] = rig.world.query(Animator, MeshRenderer).indices
    const [walk, run] = rig.world
      .service(Playback)
      .samplesAt(first, 1)
      .map(({ time, clip }) => time / clip.duration)
    return (run - walk + 1) % 1
  }
  return Object.assign(rig, { runAhead })
})

const openThree = onOwnPage('three', async (work: 'crowd' | 'fighters', runAhead: number = 0) => {
  const crowd = await (work === 'crowd' ? loadThreeCrowd(CROWD) : loadThreeFighters(FIGHTERS, runAhead))
  const rig: Rig = await fiberRig(<Mixers {...crowd} />, cameraFor(crowd.group.children.length))
  return Object.assign(rig, { results: crowd.results })
})

/** Stops the run if any two numbers are further apart than `tolerance`. */
function checkEach(what: string, ours: number[], theirs: number[], tolerance: number): void {
  checkEqual(`the number of ${what}`, { playset: ours.length, three: theirs.length })
  const gap = Math.max(...ours.map((value, i) => Math.abs(value - theirs[i])))
  if (!(gap <= tolerance)) throw new Error(`The contenders' ${what} differ by up to ${gap}.`)
}

async function crowdRows(): Promise<Row[]> {
  const all = { playset: await openCrowd(CROWD), three: await openThree('crowd'), tenfold: await openCrowd(CROWD * 10) }
  const { playset, three, tenfold } = all
  checkEqual('pixels covered', await askEach({ playset, three }, 'verifyThenStub'), 0.02)
  const ms = await race(all, ROUNDS)
  checkEach('clip times', await playset.ask('results'), await three.ask('results'), 1e-4)
  const triangles = await askEach({ playset, tenfold }, 'triangles')
  checkEqual('triangles of each', { playset: triangles.playset, tenfold: triangles.tenfold / 10 })
  const draws = await askEach(all, 'draws')
  for (const page of Object.values(all)) await page.close()

  const work = `Frame of 300 ${MODEL.plural} in four clips`
  return [
    { work, unit: 'ms', playset: ms.playset, against: AGAINST, value: ms.three, atLeast: 50 },
    { work: `${work}: draws (three: ${draws.three})`, unit: '', playset: draws.playset, atMost: 20 },
    {
      work: `Frame of 3,000 ${MODEL.plural}`,
      unit: 'ms',
      playset: ms.tenfold,
      against: '300',
      value: ms.playset,
      atMost: 12,
    },
  ]
}

async function fighterRows(): Promise<Row[]> {
  const playset = await openFighters()
  const pixels = await playset.ask('verifyThenStub')
  const three = await openThree('fighters', await playset.ask('runAhead'))
  checkEqual('pixels covered', { playset: pixels, three: await three.ask('verifyThenStub') }, 0.02)
  const all = { playset, three }
  const ms = await race(all, ROUNDS)
  checkEach('hand positions', await playset.ask('results'), await three.ask('results'), 1e-3)
  const draws = await askEach(all, 'draws')

  const work = `Tick and frame of 100 ${MODEL.plural} with a blend, a layer and a hitbox`
  return [
    { work, unit: 'ms', playset: ms.playset, against: AGAINST, value: ms.three, atLeast: 3 },
    { work: `${work}: draws`, unit: '', playset: draws.playset, against: AGAINST, value: draws.three },
  ]
}

export default async function skinned(): Promise<Row[]> {
  return [...(await crowdRows()), ...(await fighterRows())]
}
