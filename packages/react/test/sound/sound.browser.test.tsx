import { Entity, playSound, Scene, Sound, SoundBus, Transform } from 'playset'
import type { ComponentProps, ReactNode } from 'react'
import { OrthographicCamera } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { wavOf } from '../../../core/test/sound/build-wav.js'
import { readFrom } from '../support/files.js'
import { watchForLeaks } from '../support/leaks.js'
import { mountGame } from '../support/mount.js'
import { listenIn } from './listen-in.js'

const files = { '/tone.wav': wavOf(4), '/long.wav': wavOf(60), '/blip.wav': wavOf(0.05), '/junk.wav': 'not a sound' }

const Tone = ({ at = [0, 0, 0], ...props }: ComponentProps<typeof Sound> & { at?: [number, number, number] }) => (
  <Entity>
    <Transform position={at} />
    <Sound src="/tone.wav" loop {...props} />
  </Entity>
)

async function mountUnlocked(scene?: ReactNode) {
  const audio = listenIn()
  const { read, asked } = readFrom(files)
  const game = await mountGame(scene, { read, size: 16 })
  await userEvent.click(game.canvas)
  return { ...game, ...audio, asked, hears: (left: number, right?: number) => audio.hears(game.frame, left, right) }
}

test('a gesture starts loops, and not the effects asked for before it', async () => {
  // The test runner's own calls count as gestures, so the page goes by the events that it sees.
  const activation = vi.spyOn(navigator, 'userActivation', 'get').mockReturnValue(undefined as never)
  onTestFinished(() => activation.mockRestore())
  const audio = listenIn()
  const scene = [<Tone key="loop" volume={0.5} />, <Tone key="once" loop={false} />]
  const game = await mountGame(scene, { ...readFrom(files), size: 16 })
  playSound(game.world, '/tone.wav')
  await game.loaded()
  expect(audio.contexts).toEqual([])
  await userEvent.click(game.canvas)
  await audio.hears(game.frame, 0.25)
  expect(audio.offsets()).toEqual([0])
})

test('the context starts within the gesture, though no sound waits, and at the rate of the decoded files', async () => {
  const activation = vi.spyOn(navigator, 'userActivation', 'get').mockReturnValue(undefined as never)
  onTestFinished(() => activation.mockRestore())
  const audio = listenIn()
  const game = await mountGame(undefined, { ...readFrom(files), size: 16 })
  playSound(game.world, '/tone.wav')
  await userEvent.click(game.canvas)
  expect(audio.contexts.map(({ sampleRate }) => sampleRate)).toEqual([48_000])
})

test('a context that the system has interrupted takes no voice, and is resumed by the next gesture', async () => {
  const game = await mountUnlocked(<Tone />)
  await game.hears(0.5)
  const [context] = game.contexts
  const state = vi.spyOn(context, 'state', 'get').mockReturnValue('interrupted')
  const resume = vi.spyOn(context, 'resume').mockImplementation(async () => state.mockRestore())
  game.rerender([<Tone key={0} volume={0.2} />])
  game.frame()
  expect(game.offsets()).toHaveLength(1)
  await userEvent.click(game.canvas)
  expect(resume).toHaveBeenCalledOnce()
  await game.hears(0.1)
})

test('volume, buses and mute multiply, live and with one voice', async () => {
  const game = await mountUnlocked(<Tone />)
  await game.hears(0.5)
  const withBus = (bus: string, master = {}) => [
    <Tone key={0} volume={0.8} bus={bus} />,
    <SoundBus key={1} name="a" volume={0.5} />,
    <SoundBus key={2} {...master} />,
  ]
  game.rerender(withBus('a'))
  await game.hears(0.2)
  const voices = game.offsets().length
  game.rerender(withBus('a', { volume: 0.5 }))
  await game.hears(0.1)
  game.rerender(withBus('a', { volume: 0.5, muted: true }))
  await game.hears(0)
  game.rerender(withBus('b', { volume: 0.5 }))
  await game.hears(0.2)
  expect(game.offsets()).toHaveLength(voices)
})

test('pans and fades by the camera, in metres and in pixels', async () => {
  const game = await mountUnlocked()
  game.state().camera.position.set(0, 0, 0)
  game.state().camera.quaternion.identity()
  game.rerender(<Tone spatial at={[0, 0, -25]} />)
  await game.hears(0.125)
  game.rerender(<Tone spatial at={[-5, 0, 0]} />)
  await game.hears(0.405, 0.064)
  game.state().set({ camera: new OrthographicCamera(-200, 200, 100, -100) })
  game.rerender(<Tone spatial at={[200, 0, -900]} />)
  await game.hears(0.035, 0.222)
  game.rerender(<Tone spatial at={[200, 0, 0]} range={150} />)
  await game.hears(0)
  expect(game.offsets()).toHaveLength(1)
})

test('pauses with the game and resumes where it was, while menu sounds play', async () => {
  const game = await mountUnlocked(<Tone src="/long.wav" loop={false} />)
  await game.hears(0.5)
  game.world.paused = true
  game.frame()
  const pausedAt = game.contexts[0].currentTime
  await game.hears(0)
  playSound(game.world, '/long.wav')
  playSound(game.world, '/long.wav', { whilePaused: true, volume: 0.2 })
  await game.hears(0.1)
  game.world.paused = false
  game.frame()
  expect(game.offsets()).toHaveLength(3)
  expect(game.offsets()[2]).toBeGreaterThan(0)
  expect(game.offsets()[2]).toBeLessThanOrEqual(pausedAt)
})

test('a hidden tab is silent', async () => {
  const game = await mountUnlocked(<Tone />)
  await game.hears(0.5)
  const hidden = vi.spyOn(document, 'hidden', 'get').mockReturnValue(true)
  document.dispatchEvent(new Event('visibilitychange'))
  await expect.poll(() => game.contexts[0].state).toBe('suspended')
  hidden.mockRestore()
  document.dispatchEvent(new Event('visibilitychange'))
  await expect.poll(() => game.contexts[0].state).toBe('running')
})

test('an effect alone is heard from preloaded bytes, and a restart stops it', async () => {
  const level = (key: number) => <Scene key={key} preload={['/long.wav']} />
  const game = await mountUnlocked(level(1))
  await game.loaded()
  expect(game.contexts).toEqual([])
  // A busy machine may decode too late for the first try.
  const play = () => game.offsets().length === 0 && (playSound(game.world, '/long.wav'), game.frame())
  await expect.poll(() => (play(), game.offsets().length)).toBe(1)
  await game.hears(0.5)
  game.rerender(level(2))
  await game.hears(0)
  expect(game.asked).toEqual(['/long.wav'])
})

test('500 effects at once take a few voices and do not clip', async () => {
  const game = await mountUnlocked(<Tone volume={0.1} />)
  await game.hears(0.05)
  for (let i = 0; i < 500; i++) playSound(game.world, '/tone.wav')
  game.frame()
  expect(game.offsets()).toHaveLength(2)
  for (let i = 0; i < 500; i++) playSound(game.world, '/tone.wav', { speed: 0.5 + i / 500, volume: 2 })
  game.frame()
  expect(game.offsets()).toHaveLength(6)
  await expect.poll(() => game.peaks()[0], { interval: 10 }).toBeGreaterThan(0.7)
  expect(game.peaks()[0]).toBeLessThan(1)
})

test('a timed sound that starts and ends within one frame is still heard', async () => {
  const game = await mountUnlocked(<Tone src="/blip.wav" timed volume={0.2} />)
  await game.hears(0.1)
  const entity = game.world.spawn([Sound, { src: '/blip.wav', destroyOnEnd: true }])
  game.frame(0.2)
  expect(game.world.isAlive(entity)).toBe(false)
  expect(game.offsets()).toHaveLength(2)
})

test('a bad file is reported once', async () => {
  const game = await mountUnlocked([
    <Tone key={0} src="/junk.wav" timed />,
    <Tone key={1} src="/missing.wav" timed />,
    <Tone key={2} />,
  ])
  for (const src of ['/junk.wav', '/missing.wav']) playSound(game.world, src)
  await game.hears(0.5)
  game.frame(0.1)
  expect(game.errors.map(({ code }) => code).toSorted()).toEqual(['ASSET_FAILED', 'SOUND_UNREADABLE'])
})

test('games share one context, which goes with the last of them', async () => {
  const first = await mountUnlocked(<Tone />)
  await first.hears(0.5)
  const second = await mountGame(<Tone volume={0.4} />, { ...readFrom(files), size: 16 })
  second.frame()
  first.unmount()
  await expect.poll(() => (second.frame(), first.peaks()[0])).toBeCloseTo(0.2, 1.7)
  second.unmount()
  await expect.poll(() => first.contexts.map(({ state }) => state)).toEqual(['closed'])
})

test('leaves no listener behind', async () => {
  const game = await mountUnlocked()
  const leaks = watchForLeaks()
  game.rerender(<Tone />)
  await game.hears(0.5)
  game.unmount()
  await expect.poll(() => leaks.listeners(), { timeout: 5000 }).toEqual([])
})
