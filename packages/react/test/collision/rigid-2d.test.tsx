import { applyImpulse, Collider, Entity, Joint, record, RigidBody, Scene, Transform, type EntityTick } from 'playset'
import { renderGame } from 'playset/testing'
import { expect, onTestFinished, test } from 'vitest'

function kick({ world, entity, input }: EntityTick) {
  if (input.pressed('Space')) applyImpulse(world, entity, [4, 3, 0], [0, 0, 0])
}

const Level = ({ attempt = 0 }) => (
  <>
    <Entity>
      <Collider size={[30, 1]} />
    </Entity>
    <Scene key={attempt}>
      {Array.from({ length: 20 }, (_, n) => (
        <Entity key={n} name={`body ${n}`} onUpdate={kick}>
          <Transform position={[(n % 3) * 0.4, 1.5 + n * 1.1, 0]} />
          <Collider shape={n % 4 ? 'rect' : 'circle'} />
          <RigidBody />
          {n === 3 && <Joint type="hinge" to="body 2" />}
        </Entity>
      ))}
    </Scene>
  </>
)

async function start() {
  const game = await renderGame(<Level />)
  onTestFinished(() => game.unmount())
  const { world } = game
  const places = () => Array.from({ length: 20 }, (_, n) => world.worldPosition(world.find(`body ${n}`)!))
  return { game, world, places }
}

test('a restarted scene tumbles as it did the first time, also from a save made as it restarted', async () => {
  const { game, world, places } = await start()
  await game.step(150)
  const first = places()
  await game.rerender(<Level attempt={1} />)
  const bytes = world.snapshot()
  await game.step(150)
  expect(places()).toEqual(first)
  world.restore(bytes)
  await game.step(150)
  expect(places()).toEqual(first)
})

test('a replay is exact in a game that has yet to load Rapier', async () => {
  const { game, world, places } = await start()
  await game.step(20)
  const recording = record(world)
  await game.step(30)
  game.keyDown('Space')
  await game.step(60)
  const other = await start()
  await other.game.replay(recording.stop())
  expect(other.places()).toEqual(places())
})
