import { expect, test } from 'vitest'
import { Collider, defineResource, Entity, RigidBody, Scene, Transform, useResource } from 'playset'
import { renderGame } from 'playset/testing'

const Attempt = defineResource('Attempt', { count: 0 })

const floor = (
  <Entity>
    <Collider shape="box" size={[40, 1, 40]} />
  </Entity>
)
const bystander = (
  <Entity name="bystander">
    <Transform position={[15, 1, 15]} />
    <Collider shape="box" />
    <RigidBody />
  </Entity>
)

function Level({ inside, outside, carried }) {
  const count = useResource(Attempt, (attempt) => attempt.count)
  return (
    <>
      {outside}
      {carried}
      <Scene key={count}>
        {inside}
        {Array.from({ length: 20 }, (_, i) => (
          <Entity key={i} group="crates">
            <Transform position={[(i % 3) * 0.4, 2 + i * 1.1, (i % 2) * 0.3]} />
            <Collider shape="box" />
            <RigidBody />
          </Entity>
        ))}
      </Scene>
    </>
  )
}

test.each([
  { where: 'inside', inside: floor },
  { where: 'outside', outside: floor },
  { where: 'outside, with a body', outside: floor, carried: bystander },
])(
  'a restarted scene tumbles the same way with its floor $where, also from a save',
  async ({ inside, outside, carried }) => {
    const game = await renderGame(<Level inside={inside} outside={outside} carried={carried} />)
    const { world } = game
    async function play() {
      await game.step(120)
      return world
        .query(RigidBody)
        .entities.map((entity) => world.worldPosition(entity))
        .slice(-20)
    }
    const first = await play()
    let saved
    for (let attempt = 1; attempt < 3; attempt++) {
      world.resource(Attempt).count = attempt
      await game.step(0)
      await world.ready()
      saved = world.snapshot()
      expect(await play()).toEqual(first)
    }
    world.restore(saved)
    expect(await play()).toEqual(first)
    await game.unmount()
  },
)
