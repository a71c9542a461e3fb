import {
  Click,
  Clickable,
  defineResource,
  Entity,
  FollowCamera,
  MeshRenderer,
  Scene,
  screenToWorld,
  Transform,
  useResource,
  useSystem,
  wasd,
  type EntityTick,
} from 'playset'
import type { ReactNode } from 'react'

export const Diary = defineResource('Diary', { level: 1, clicks: 0, aimed: 0, luck: 0 })
export const GARDEN_OPTIONS = { actions: { move: wasd, next: 'Space' }, uses: [Diary] }

function walk({ world, entity, input, dt }: EntityTick): void {
  const { position } = world.get(entity, Transform)
  const move = input.vector('move', { relativeTo: 'camera' })
  position.x += move.x * dt
  position.z -= move.y * dt
  const diary = world.resource(Diary)
  diary.luck += world.random()
  if (input.pointer.down) diary.aimed += screenToWorld(world, input.pointer).x + 1
  if (input.pressed('next')) diary.level++
}

/** A game that uses keys, the camera's direction, the screen and picks, and with `loads` a file for each level. */
export function Garden({ loads = false }: { readonly loads?: boolean }): ReactNode {
  const { level } = useResource(Diary)
  return (
    <>
      <Entity name="camera">
        <FollowCamera target="gardener" offset={[5, 4, 7]} />
      </Entity>
      <Entity name="gardener" onUpdate={walk} />
      <Scene key={level} preload={loads ? [`/level-${level}`] : []}>
        <Entity name="pumpkin">
          <Transform scale={5} />
          <MeshRenderer shape="box" />
          <Clickable />
        </Entity>
      </Scene>
      <Rules />
    </>
  )
}

function Rules(): null {
  useSystem(({ world }) => void (world.resource(Diary).clicks += world.events(Click).length))
  return null
}
