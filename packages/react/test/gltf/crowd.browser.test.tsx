import {
  Animator,
  DirectionalLight,
  Entity,
  LookAt,
  Lod,
  Material,
  Md2Character,
  MeshRenderer,
  Part,
  Transform,
} from 'playset'
import { boundsOf, pickAt } from 'playset/extend'
import type { ReactNode } from 'react'
import { Box3, MeshNormalMaterial, type Mesh } from 'three'
import { expect, test } from 'vitest'
import { FILES } from '../../../core/test/animation/models.js'
import { figure } from '../../../core/test/gltf/figure.js'
import { loadInThree, type Played } from '../../../core/test/gltf/three-mixer.js'
import { Frames } from '../../src/render/view/frames.js'
import { readFrom } from '../support/files.js'
import { FrontCamera, mountGame } from '../support/mount.js'
import type { Picture } from '../support/picture.js'

const FIGURE = figure().glb()
const far = figure({ clips: {} })
far.json.materials[0].pbrMetallicRoughness.baseColorFactor = [1, 1, 0, 1]
const lined = figure()
lined.json.scenes[0].nodes.push(
  lined.add('nodes', { mesh: lined.square(undefined, {}, { mode: 1 }), translation: [0, 0, -3] }),
)
const { read } = readFrom({ 'a.glb': FIGURE, 'far.glb': far.glb(), 'lined.glb': lined.glb(), ...FILES })

/** A lit wall with shadows on it, seen from the front. The figure stands in the middle. */
const staged = (scene: ReactNode) => (
  <>
    <Entity>
      <Transform position={[0, 1, 0]} />
      <FrontCamera span={3} />
    </Entity>
    <Entity>
      <Transform rotation={[-0.3, 0.4, 0]} />
      <DirectionalLight castShadow />
    </Entity>
    <Entity>
      <Transform position={[0, 1, -1]} scale={4} />
      <MeshRenderer shape="plane" />
    </Entity>
    {scene}
  </>
)

async function show(scene: ReactNode) {
  const game = await mountGame(staged(scene), { read, size: 128 })
  await game.world.ready()
  await game.loaded()
  const after = (ticks: number) => {
    game.world.step(ticks)
    return game.frame()
  }
  return { ...game, after, view: [...game.world.service(Frames).views][0] }
}

function Figure({
  src = 'a.glb',
  x = 0,
  children,
  ...props
}: {
  src?: string
  x?: number
  children?: ReactNode
  color?: string
  morphs?: Record<string, number>
}) {
  return (
    <Entity name={x === 0 ? 'hero' : undefined}>
      <Transform position={[x, 0, 0]} />
      <MeshRenderer src={src} {...props} />
      {children}
    </Entity>
  )
}

/** Enough others, behind the wall, to have poses baked. */
const others = Array.from({ length: 10 }, (_, i) => (
  <Entity key={i}>
    <Transform position={[0, 0, -3]} />
    <MeshRenderer src="a.glb" />
    <Animator clip="Idle" />
  </Entity>
))

async function drawnByThree(
  played: Played[],
  edit?: (model: Awaited<ReturnType<typeof loadInThree>>) => void,
): Promise<Picture> {
  const model = await loadInThree(FIGURE)
  model.pose(...played)
  model.scene.traverse((object) =>
    Object.assign(object, { castShadow: true, receiveShadow: true, frustumCulled: false }),
  )
  edit?.(model)
  const game = await show(<primitive object={model.scene} />)
  const picture = game.frame()
  game.unmount()
  return picture
}

/** Blue, red and green are the figure's own, and grey is the wall, in light or in shadow. */
function colorsOf(picture: Picture): string[] {
  const kinds: string[] = []
  picture.count((x, y) => {
    const [red, green, blue] = picture.at(x, y)
    const most = Math.max(red, green, blue)
    kinds.push(
      most - Math.min(red, green, blue) < 8
        ? 'grey'
        : ['red', 'green', 'blue'].filter((_, i) => [red, green, blue][i] === most).join('+'),
    )
    return false
  })
  return kinds
}

function expectAlike(ours: Picture, theirs: Picture): void {
  const [own, other] = [colorsOf(ours), colorsOf(theirs)]
  expect(other.filter((kind) => kind !== 'grey').length).toBeGreaterThan(500)
  expect(own.filter((kind, i) => kind !== other[i]).length).toBeLessThan(12)
  // The edges of shadows differ a little, since their maps are fitted to other bounds.
  expect(ours.differences(theirs, 70)).toBeLessThan(60)
}

const LAYERED = [
  { clip: 'Walk', time: 0.35, except: 'arm' },
  { clip: 'Swing', time: 0.05, only: 'arm' },
]
const layered = (
  <>
    <Animator clip="Walk" time={0.35} speed={0} />
    <Part name="arm">
      <Animator clip="Swing" time={0.05} speed={0} />
    </Part>
  </>
)

const running = (
  <Figure>
    <Animator clip="Run" time={0.13} speed={0} />
  </Figure>
)
const RUNNING = [{ clip: 'Run', time: 0.13 }]

test.each([
  { name: 'alone', scene: running, played: RUNNING },
  {
    name: 'in a crowd',
    scene: (
      <>
        {running}
        {others}
      </>
    ),
    played: RUNNING,
  },
  { name: 'with a layer', scene: <Figure>{layered}</Figure>, played: LAYERED },
  { name: 'with lines, which no batch draws', scene: <Figure src="lined.glb">{layered}</Figure>, played: LAYERED },
])('a figure and its shadow are as three.js draws them: $name', async ({ scene, played }) => {
  const expected = await drawnByThree(played)
  const game = await show(scene)
  expectAlike(game.after(1), expected)
  expect(game.errors).toEqual([])
})

test.each(['a.glb', 'lined.glb'])('morph weights and hidden parts of %s are as in three.js', async (src) => {
  const expected = await drawnByThree([], ({ node }) => {
    ;(node('Face') as Mesh).morphTargetInfluences![0] = 0.8
    node('Sword').visible = false
  })
  const game = await show(
    <Figure src={src} morphs={{ smile: 0.8, frown: 1 }}>
      <Animator speed={0} />
      <Part name="hand" visible={false} />
    </Figure>,
  )
  expectAlike(game.after(1), expected)
  expect(game.errors.map(({ message }) => message)).toEqual([expect.stringMatching(/no morph target "frown".*smile/)])
})

test('a crowd takes the draws of one, whatever its clips, fades, layers, IK and tints, and is freed', async () => {
  const one = await show(
    <Figure>
      <Animator />
    </Figure>,
  )
  one.after(1)
  const draws = one.draws()
  const game = await show(
    Array.from({ length: 30 }, (_, i) => (
      <Figure key={i} x={(i - 15) / 15} color={i % 2 ? 'red' : 'white'}>
        {i % 3 === 0 ? (
          layered
        ) : (
          <Animator
            clip={i % 2 ? 'Run' : 'move'}
            blends={{ move: { Idle: 0, Walk: 1 } }}
            blend={i / 30}
            time={i / 70}
          />
        )}
        {i % 5 === 0 && (
          <Part name="head">
            <LookAt point={[3, 3, 3]} />
          </Part>
        )}
      </Figure>
    )),
  )
  game.after(5)
  expect([game.draws(), game.errors]).toEqual([draws, []])
  game.rerender(null)
  game.frame()
  one.rerender(null)
  one.frame()
  expect(game.renderer.info.memory).toEqual(one.renderer.info.memory)
  expect(game.renderer.info.memory.geometries).toBeLessThan(2)
})

test('a Material restyles a posed model or its part, beside a restyled MD2 character', async () => {
  const expected = await drawnByThree(RUNNING)
  const game = await show(
    <>
      <Entity>
        <Transform position={[0, 0, -3]} />
        <Md2Character src="/hero.md2" />
        <Material type="unlit" />
      </Entity>
      <Figure>
        <Animator clip="Run" time={0.13} speed={0} />
        <Material type="unlit" />
        <Part name="Sword">
          <Material type="unlit" color="black" emissive="lime" />
        </Part>
      </Figure>
    </>,
  )
  const [own, other] = [colorsOf(game.after(1)), colorsOf(expected)]
  expect(own.filter((kind, i) => kind !== other[i].replace('red', 'green')).length).toBeLessThan(12)
})

test.each([null, others])('a figure is picked and framed as it is posed %#', async (crowd) => {
  const game = await show(
    <>
      <Figure>
        <Animator clip="Lunge" time={0.5} speed={0} />
      </Figure>
      {crowd}
    </>,
  )
  game.after(1)
  const hero = game.world.find('hero')!
  const partAt = (x: number, y: number) => pickAt(game.view, x / 1.5, (y - 1) / 1.5)
  expect([partAt(0.9, 2.3), partAt(0, 2.05), partAt(0.2, 0.35)]).toMatchObject(
    ['Sword', 'Face', 'Body'].map((part) => ({ entity: hero, part })),
  )
  expect(partAt(0.2, 0.05)?.entity).not.toBe(hero)
  const box = new Box3()
  boundsOf(game.view, hero, box)
  expect(box.max.y).toBeCloseTo(2.45)
})

test('one node plays its clip in its own space, and so does a model that omits it', async () => {
  const expected = await drawnByThree([{ clip: 'Swing', time: 0.05 }])
  const swing = <Animator clip="Swing" time={0.05} speed={0} />
  const game = await show(
    <>
      <Entity>
        <MeshRenderer src="a.glb" omit={['arm']} />
        {swing}
      </Entity>
      <Entity>
        <Transform position={[0.2, 1.5, 0]} />
        <MeshRenderer src="a.glb" node="arm" />
        {swing}
      </Entity>
    </>,
  )
  expectAlike(game.after(1), expected)
})

test('a level of detail with no clips follows the bones of the same names', async () => {
  const expected = await drawnByThree(LAYERED)
  const game = await show(
    <Figure>
      {layered}
      <Lod levels={[{ distance: 5, src: 'far.glb' }]} />
    </Figure>,
  )
  await game.loaded()
  game.after(1)
  const [own, other] = [colorsOf(game.after(1)), colorsOf(expected)]
  expect(own.filter((kind, i) => kind !== other[i].replace('blue', 'red+green')).length).toBeLessThan(12)
})

test("a pass with an overrideMaterial, as an effect's, shows the pose", async () => {
  const model = await loadInThree(FIGURE)
  model.pose(...LAYERED)
  const pictures: Picture[] = []
  for (const scene of [<primitive key="three" object={model.scene} />, <Figure key="ours">{layered}</Figure>]) {
    const game = await show(scene)
    game.state().scene.overrideMaterial = new MeshNormalMaterial({ side: 2 })
    for (let frame = 0; frame < 3; frame++) game.after(1)
    pictures.push(game.after(1))
  }
  expect(pictures[0].differences(pictures[1], 10)).toBeLessThan(12)
})
