import { Box } from '@react-three/drei/core/shapes.js'
import { useThree } from '@react-three/fiber'
import { Entity, Transform } from 'playset'
import { Activity, createRef, type ReactNode } from 'react'
import { Vector3, type Mesh, type Object3D } from 'three'
import { expect, test } from 'vitest'
import { forbidConsoleErrors, play } from '../testing/harness.js'

forbidConsoleErrors()

const placeOf = (object: Object3D | null) => object!.getWorldPosition(new Vector3()).toArray()
const isDrawn = (object: Object3D | null): boolean =>
  !!object?.visible && (object.type === 'Scene' || isDrawn(object.parent))

test('fiber and drei children follow their entity, through its ancestors', async () => {
  const [mesh, box] = [createRef<Mesh>(), createRef<Mesh>()]
  const { game } = await play(
    <Entity onUpdate={({ world, entity }) => world.get(entity, Transform).position.x++}>
      <mesh ref={mesh} position={[0, 1, 0]} />
      <Entity>
        <Box ref={box} />
        <Transform position={[0, 0, 5]} />
      </Entity>
    </Entity>,
  )
  await game.step(3)
  expect([placeOf(mesh.current), placeOf(box.current)]).toEqual([
    [3, 1, 0],
    [3, 0, 5],
  ])
})

test('children keep their state when siblings come, go and change places', async () => {
  const [fixed, keyed] = [createRef<Mesh>(), createRef<Mesh>()]
  const scene = (extra: boolean, keys: string[]) => (
    <Entity>
      {extra && <group />}
      {extra && <Transform position={[1, 0, 0]} />}
      <mesh ref={fixed} />
      <Entity>
        {keys.map((key) =>
          key === 'tag' ? <Transform key={key} /> : <mesh key={key} ref={key === 'a' ? keyed : null} />,
        )}
      </Entity>
    </Entity>
  )
  const { game } = await play(scene(false, ['a']))
  const before = [fixed.current, keyed.current]
  for (const [extra, keys] of [
    [true, ['b', 'tag', 'a']],
    [false, ['a', 'b']],
    [true, ['a']],
  ] as const) {
    await game.rerender(scene(extra, [...keys]))
    expect([fixed.current === before[0], keyed.current === before[1]]).toEqual([true, true])
    expect(placeOf(keyed.current)).toEqual([Number(extra), 0, 0])
  }
})

test('an entity with no three.js children adds nothing to the scene', async () => {
  let countObjects = () => 0
  function Probe() {
    const scene = useThree((state) => state.scene)
    countObjects = () => scene.getObjectsByProperty('isObject3D', true).length
    return null
  }
  const Prefab = ({ children }: { children?: ReactNode }) => <Entity>{children}</Entity>
  const level = (children?: ReactNode) => (
    <>
      <Probe />
      {children && <Entity>{children}</Entity>}
    </>
  )
  const { game } = await play(level())
  const empty = countObjects()
  const counts = []
  for (const inside of [<Transform key="t" />, <mesh key="m" />, null]) {
    await game.rerender(level(<Prefab>{inside}</Prefab>))
    counts.push(countObjects() > empty)
  }
  expect(counts).toEqual([false, true, false])
})

test('the children of a hidden entity are not drawn until it shows again', async () => {
  const ref = createRef<Mesh>()
  const scene = (mode: 'visible' | 'hidden') => (
    <Activity mode={mode}>
      <Entity>
        <mesh ref={ref} />
      </Entity>
    </Activity>
  )
  const { game } = await play(scene('visible'))
  const mesh = ref.current
  await game.rerender(scene('hidden'))
  expect(isDrawn(mesh)).toBe(false)
  await game.rerender(scene('visible'))
  expect([isDrawn(mesh), ref.current === mesh]).toEqual([true, true])
})
