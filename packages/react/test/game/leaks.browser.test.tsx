import { createWorld, Entity, FreeCamera, Game, MeshRenderer, Transform, useRenderLoop } from 'playset'
import { Fragment, StrictMode } from 'react'
import { expect, test } from 'vitest'
import { internalsOf } from '#core/kernel/world/world.js'
import { Frames } from '../../src/render/view/frames.js'
import { readFrom, texturedSquare } from '../support/files.js'
import { watchForLeaks } from '../support/leaks.js'
import { mountBox } from '../support/mount.js'

function EachFrame({ call }: { call: () => void }) {
  useRenderLoop(call)
  return null
}

test('mounting and unmounting 50 times, half in StrictMode, leaves no listener, frame callback, buffer or context', async () => {
  const { read } = readFrom(await texturedSquare())
  // Every fifth game shows a world that outlives it.
  const lasting = internalsOf(createWorld({ read }))
  const { render } = mountBox(16)
  const leaks = watchForLeaks()

  for (let round = 0; round < 50; round++) {
    const Mode = round % 2 ? StrictMode : Fragment
    let drawCalls = () => 0
    await new Promise<void>((resolve) =>
      render(
        <Mode>
          <Game
            read={read}
            world={round % 5 ? undefined : lasting}
            keyboard={round % 3 ? 'focus' : 'window'}
            onCreated={({ gl }) => void (drawCalls = () => gl.info.render.calls)}
          >
            <Entity>
              <Transform position={[0, 0, 5]} />
              <FreeCamera />
            </Entity>
            <Entity>
              <MeshRenderer src="/square.obj" />
            </Entity>
            <EachFrame call={() => drawCalls() === 1 && resolve()} />
          </Game>
        </Mode>,
      ),
    )
    if (round === 0) {
      const inUse = [leaks.listeners().length, leaks.contexts(), leaks.buffers(), await leaks.frameRequests()]
      expect(inUse).not.toContain(0)
    }
    render(null)
  }

  await expect.poll(() => leaks.contexts()).toBe(0)
  await expect.poll(() => leaks.frameRequests()).toBe(0)
  expect([leaks.listeners(), leaks.buffers()]).toEqual([[], 0])
  const { views, hasCallbacks } = lasting.service(Frames)
  expect([views, hasCallbacks, lasting.assets.total]).toEqual([[], false, 0])
  expect(lasting.query(Transform).count).toBe(0)
})
