import { Animator, Entity, Md2Character } from 'playset'
import { renderGame } from 'playset/testing'
import { StrictMode, useState } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { FILES } from '../../../core/test/animation/models.js'
import { buildPcx } from '../../../core/test/pcx/build-pcx.js'
import { readFrom } from '../support/files.js'

async function start(scene: React.ReactNode) {
  const onError = vi.fn()
  const { read } = readFrom({ ...FILES, '/skin.pcx': buildPcx([[[0, 0, 0]]]) })
  const game = await renderGame(scene, { read, onError })
  onTestFinished(() => game.unmount())
  return { game, onError, animator: () => game.world.get(game.world.find('hero')!, Animator) }
}

test('a test can wait for a swing to end, and onFinish can choose the next clip', async () => {
  const heard = vi.fn()
  function Hero() {
    const [clip, setClip] = useState('attack')
    return (
      <Entity name="hero">
        <Md2Character src="/hero.md2" skin="/skin.pcx" />
        <Animator clip={clip} loop={clip === 'stand'} onFinish={(event) => (heard(event.clip), setClip('stand'))} />
      </Entity>
    )
  }
  const { game, animator } = await start(
    <StrictMode>
      <Hero />
    </StrictMode>,
  )
  await game.step(29)
  expect(heard).not.toHaveBeenCalled()
  await game.step(76)
  expect([heard.mock.calls, animator().clip]).toEqual([[['attack']], 'stand'])
  expect(animator().time).toBeCloseTo(0.25)
})

const Hero = ({ src, clip }: { src: string; clip: string }) => (
  <Entity name="hero">
    <Animator clip={clip} />
    <Md2Character src={src} skin="/skin.pcx" clips={{ run: { fps: 5 } }} />
  </Entity>
)

test('a re-render leaves a clip playing, and one commit can change the model and the clip', async () => {
  const { game, animator, onError } = await start(<Hero src="/hero.md2" clip="run" />)
  await game.step(30)
  await game.rerender(<Hero src="/hero.md2" clip="run" />)
  await game.step(30)
  expect(animator().time).toBeCloseTo(1)
  await game.rerender(<Hero src="/bat.md2" clip="fly" />)
  await game.step(6)
  expect([animator().duration, onError.mock.calls]).toEqual([0.3, []])
  expect(animator().time).toBeCloseTo(0.1)
})

test('a game whose clips have stopped needs no ticks, and unmounting frees its files', async () => {
  const { game, animator } = await start(<Hero src="/hero.md2" clip="run" />)
  await game.step(2)
  expect(game.world.needsTick).toBe(true)
  animator().speed = 0
  await game.step(2)
  expect(game.world.needsTick).toBe(false)
  await game.rerender(null)
  await game.step()
  expect(game.world.assets.total).toBe(0)
})
