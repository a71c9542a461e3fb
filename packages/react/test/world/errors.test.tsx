import { defineComponent, defineEvent, Entity, entityRef, Lifetime, useEvent, useSystem, useUpdate } from 'playset'
import type { ReactNode } from 'react'
import { expect, test } from 'vitest'
import { forbidConsoleErrors, play } from '../testing/harness.js'

forbidConsoleErrors()

const cause = new Error('boom')
function explode(): void {
  throw cause
}

const Hit = defineEvent('Hit', { entity: entityRef() })
const Hull = defineComponent('Hull', {}, { listeners: { onHit: Hit } })
const Cursed = defineComponent('Cursed', {}, { onAdd: explode })
const Update = () => (useUpdate(explode), null)
const Listener = () => (useEvent(Hit, explode), null)
const System = () => (useSystem(({ world }) => world.query(Hull).each(explode), { name: 'burn' }), (<Hull />))
const hero = (children: ReactNode, props = {}) => (
  <Entity name="hero" {...props}>
    {children}
  </Entity>
)

test.each([
  ['onUpdate', 'explode', hero(null, { onUpdate: explode })],
  ['onDestroy', 'onDestroy', hero(<Lifetime seconds={0} />, { onDestroy: explode })],
  ['useUpdate', 'explode', hero(<Update />)],
  ['useEvent', 'explode', hero(<Listener />)],
  ['useSystem', 'burn', hero(<System />)],
  ['a listener prop', 'Hull onHit', hero(<Hull onHit={explode} />)],
  ['onAdd in the first commit', 'Cursed.onAdd', hero(<Cursed />)],
])('a throw in %s reaches onError once, with name and entity, and pauses', async (_, system, scene) => {
  const { game, world, errors } = await play(scene)
  world.emit(Hit, { entity: 1 })
  await game.frame(0.1)
  await game.step(5)
  expect(errors).toMatchObject([{ code: 'SYSTEM_FAILED', system, entity: 1, cause }])
  expect([world.paused, world.tick <= 1]).toEqual([true, true])
})
