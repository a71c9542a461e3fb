import { Entity, FollowCamera, NavAgent, OrbitCamera, SpotLight } from 'playset'
import { renderGame } from 'playset/testing'
import type { ReactNode } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'

const scene = (aimed: ReactNode, name?: string) => (
  <>
    <Entity name="eye">{aimed}</Entity>
    {name && <Entity name={name} />}
  </>
)

/** A game in which a tick is a second. */
async function play(element: ReactNode) {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const game = await renderGame(element, { tickRate: 1 })
  onTestFinished(async () => {
    await game.unmount()
    warn.mockRestore()
    vi.unstubAllEnvs()
  })
  const warnings = () => warn.mock.calls.flat().filter((message) => String(message).startsWith('Playset'))
  return { ...game, warnings }
}

test.each([
  ['FollowCamera', 'target', <FollowCamera key="" target="heor" />],
  ['FollowCamera', 'bounds', <FollowCamera key="" target="hero" bounds="heor" />],
  ['OrbitCamera', 'target', <OrbitCamera key="" target="heor" />],
  ['NavAgent', 'target', <NavAgent key="" target="heor" />],
  ['SpotLight', 'target', <SpotLight key="" target="heor" />],
])('a mistyped name in the %s’s %s is warned of once, after five seconds', async (component, field, aimed) => {
  const game = await play(scene(aimed, 'hero'))
  await game.step(4)
  expect(game.warnings()).toEqual([])
  await game.step(20)
  expect(game.warnings()).toEqual([
    expect.stringMatching(`${component} of .*eye.* has the ${field} "heor".*use one of: .*hero`),
  ])
})

test('a target that comes late, and then dies for good, is no mistake', async () => {
  const aimed = [<FollowCamera key="camera" target="hero" />, <SpotLight key="light" target="hero" />]
  const game = await play(scene(aimed))
  await game.step(4)
  await game.rerender(scene(aimed, 'hero'))
  await game.step(1)
  await game.rerender(scene(aimed))
  await game.step(20)
  expect(game.warnings()).toEqual([])
})

test('production warns of nothing', async () => {
  const game = await play(scene(null))
  vi.stubEnv('NODE_ENV', 'production')
  game.world.spawn([FollowCamera, { target: 'heor' }])
  await game.step(20)
  expect(game.warnings()).toEqual([])
})

test('a name in the wrong case is warned of at once', async () => {
  const game = await play(scene(<NavAgent target="hero" />, 'Hero'))
  await game.step(1)
  expect(game.warnings()).toEqual([expect.stringMatching(/NavAgent of .*eye.*"hero".*mean "Hero"/)])
})
