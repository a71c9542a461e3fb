import { Entity, TileMap } from 'playset'
import { renderGame } from 'playset/testing'
import { expect, onTestFinished, test, vi } from 'vitest'
import { buildPcx } from '../../../core/test/pcx/build-pcx.js'
import { readFrom } from '../support/files.js'

test('in Node a map’s images are checked, and only the missing one is an error', async () => {
  const map = `<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1" backgroundcolor="#123456">
    <tileset firstgid="1" name="dots" tilewidth="1" tileheight="1"><image source="dot.pcx" trans="ff00ff"/></tileset>
    <layer name="Ground" width="1" height="1"><data encoding="csv">1</data></layer>
    <group name="Far"><imagelayer name="Sky"><image source="sky.png"/></imagelayer></group>
  </map>`
  const { read, asked } = readFrom({ '/map.tmx': map, '/dot.pcx': buildPcx([[[0, 0, 0]]]) })
  const onError = vi.fn()
  const game = await renderGame(
    <Entity>
      <TileMap src="/map.tmx" />
    </Entity>,
    { read, onError },
  )
  onTestFinished(() => game.unmount())
  await game.step()
  await expect.poll(() => game.world.assets.loading, { timeout: 20_000 }).toBe(false)
  await game.step()
  expect(asked).toContain('/dot.pcx')
  expect(onError.mock.calls.map(([error]) => error.message)).toEqual([expect.stringMatching(/"Far\/Sky".*sky\.png/)])
})
