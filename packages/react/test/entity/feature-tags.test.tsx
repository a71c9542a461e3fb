import { Entity, Scene, Transform, type EntityRef } from 'playset'
import { Transform as CoreTransform } from 'playset/core'
import { useOptionalEntity, withMergingJsx } from 'playset/extend'
import { renderGame } from 'playset/testing'
import type { ReactNode } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'

async function start(scene: ReactNode) {
  const game = await renderGame(scene)
  onTestFinished(() => game.unmount())
  return game
}

test('useOptionalEntity gives the enclosing entity, and nothing outside one', async () => {
  const refs = new Map<string, EntityRef | undefined>()
  function Probe({ place }: { place: string }) {
    refs.set(place, useOptionalEntity('<Probe>'))
    return null
  }
  const { world } = await start(
    <>
      <Probe place="outside" />
      <Entity name="it">
        <Probe place="inside" />
      </Entity>
    </>,
  )
  expect([...refs]).toEqual([
    ['outside', undefined],
    ['inside', { current: world.find('it') }],
  ])
})

test("a merging tag adds to the game's own, with no warning", async () => {
  const warn = vi.spyOn(console, 'warn')
  onTestFinished(() => warn.mockRestore())
  const Placed = withMergingJsx(CoreTransform)
  const { world } = await start(
    <Entity name="it">
      <Placed position={[1, 2, 3]} />
      <Transform scale={2} />
    </Entity>,
  )
  expect(world.get(world.find('it')!, Transform)).toMatchObject({ position: { x: 1 }, scale: { x: 2 } })
  expect(warn).not.toHaveBeenCalledWith(expect.stringContaining('Playset'))
})

test('world.openScopes lists the mounted scenes, and is replaced when one ends', async () => {
  const game = await start(<Scene />)
  const { world } = game
  const before = world.openScopes
  expect(before).toEqual([world.scope])
  await game.rerender(null)
  expect(world.openScopes).toEqual([])
  expect(world.openScopes).not.toBe(before)
})
