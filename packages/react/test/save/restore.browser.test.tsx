import { defineResource, Entity, MeshRenderer, Scene, Transform, useResource, useWorld } from 'playset'
import { useEffect } from 'react'
import { expect, test } from 'vitest'
import { FlatLight, FrontCamera, mountGame } from '../support/mount.js'

const Progress = defineResource('Progress', { level: 0 })

function Levels() {
  const { level } = useResource(Progress)
  return (
    <Scene key={level}>
      <FrontCamera />
      <FlatLight />
      <Entity name={`box ${level}`}>
        <MeshRenderer color={['red', 'blue'][level]} />
      </Entity>
    </Scene>
  )
}

/** Saves as soon as it hears of the second level, and continues from `saved` as soon as it mounts. */
function Hud({ saved, onSave }: { saved?: Uint8Array; onSave?: (bytes: Uint8Array) => void }) {
  const world = useWorld()
  const { level } = useResource(Progress)
  useEffect(() => {
    if (saved) world.restore(saved)
  }, [world, saved])
  useEffect(() => {
    if (level === 1) onSave?.(world.snapshot())
  }, [world, level, onSave])
  return <button onClick={() => world.restore(saved!)}>Continue</button>
}

test('a HUD saves from an effect, and restores from one before the scene has mounted, or from a click', async () => {
  const saves: Uint8Array[] = []
  const first = await mountGame(<Levels />, { hud: <Hud onSave={(bytes) => saves.push(bytes)} /> })
  first.frame()
  first.world.resource(Progress).level = 1
  const expected = { picture: first.frame(), hash: first.world.hash() }
  first.unmount()

  const game = await mountGame(<Levels />, { hud: <Hud saved={saves[0]} /> })
  const { world } = game
  game.frame()
  await world.ready()
  expect({ picture: game.frame(), hash: world.hash() }).toEqual(expected)

  world.resource(Progress).level = 0
  game.frame(0.1)
  world.get(world.find('box 0')!, Transform).position.x = 1
  expect(game.frame()).not.toEqual(expected.picture)
  game.box.querySelector('button')!.click()
  expect({ picture: game.frame(), hash: world.hash() }).toEqual(expected)
  expect(game.errors).toEqual([])
})
