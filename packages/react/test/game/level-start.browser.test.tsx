import { Entity, Scene, Sound, Sprite } from 'playset'
import { expect, test } from 'vitest'
import { pngOf } from '../support/files.js'
import { mountGame } from '../support/mount.js'

async function frames(count: number): Promise<void> {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame)
}

const level = (name: string) => (
  <Scene key={name}>
    <Entity>
      <Sprite src={`/${name}.png`} />
      <Sound src="/music.wav" loop />
    </Entity>
  </Scene>
)

test.each(['always', 'demand'] as const)(
  'each level starts once its pictures are there, without its music, and an interrupted one is retried (%s)',
  async (frameloop) => {
    const png = await pngOf([['red']])
    const asked = new Map<string, { resolve(bytes: Uint8Array): void; reject(error: Error): void }>()
    const read = (url: string) => new Promise<Uint8Array>((resolve, reject) => asked.set(url, { resolve, reject }))
    const request = async (url: string) => {
      await expect.poll(() => asked.has(url), { interval: 5 }).toBe(true)
      const pending = asked.get(url)!
      asked.delete(url)
      return pending
    }
    const { world, box, rerender } = await mountGame(level('one'), { frameloop, read })
    world.addSystem(() => {})
    const notice = () => box.querySelector('[role=alert]')

    const first = await request('/one.png')
    await frames(5)
    expect([world.tick, world.assets.starting, world.held]).toEqual([0, true, false])
    first.resolve(png)
    await expect.poll(() => world.tick, { interval: 5 }).toBeGreaterThan(0)

    rerender(level('two'))
    const second = await request('/two.png')
    const { tick } = world
    second.reject(new TypeError('No network'))
    await expect.poll(() => notice()?.textContent, { interval: 5 }).toMatch(/two\.png.*No network.*Retry/)
    notice()!.querySelector('button')!.click()
    const again = await request('/two.png')
    await frames(5)
    expect([world.tick, notice()]).toEqual([tick, null])
    again.resolve(png)
    await expect.poll(() => world.tick, { interval: 5 }).toBeGreaterThan(tick)
    expect(world.assets.errors).toEqual([])
  },
)
