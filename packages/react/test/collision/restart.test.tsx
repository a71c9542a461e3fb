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

function Level({ inside, outside }) {
  const count = useResource(Attempt, (attempt) => attempt.count)
  return (
    <>
      {outside}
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
  ['inside', <Level inside={floor} outside={null} />],
  ['outside', <Level inside={null} outside={floor} />],
  [
    'outside, with a body',
    <Level
      inside={null}
      outside={
        <>
          {floor}
          {bystander}
        </>
      }
    />,
  ],
])('a restarted scene tumbles the same way with its floor %s, also from a save', async (_where, level) => {
  const game = await renderGame(level)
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
    await game.step(1)
    await world.ready()
    saved = world.snapshot()
    expect(await play()).toEqual(first)
  }
  world.restore(saved)
  expect(await play()).toEqual(first)
  await game.unmount()
})
