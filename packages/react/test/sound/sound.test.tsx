import { Entity, onSound, playSound, Sound, SoundBus, type PlaysetError } from 'playset'
import * as core from 'playset/core'
import { renderGame } from 'playset/testing'
import { expect, test } from 'vitest'
import { wavOf } from '../../../core/test/sound/build-wav.js'
import { readFrom } from '../support/files.js'

const files = { '/half.wav': wavOf(0.5), '/junk.wav': 'not a sound' }

/** The ticks that pass until a sound with `destroyOnEnd` is gone. */
async function lifeOf(world: core.World, entity: core.Entity): Promise<number> {
  const start = world.tick
  while (world.isAlive(entity) && world.tick < start + 200) {
    await world.ready()
    world.step()
  }
  return world.tick - start
}

test('lists what was played, in order, without reading a file', async () => {
  const { read, asked } = readFrom({})
  const game = await renderGame(
    <Entity name="hero" onUpdate={({ world }) => world.tick === 2 && playSound(world, '/hit.wav', { at: [1, 2] })}>
      <Sound src="/theme.ogg" loop bus="music" volume={0.5} />
      <SoundBus muted />
    </Entity>,
    { read },
  )
  await game.step(5)
  expect(game.sounds).toMatchObject([
    { src: '/theme.ogg', tick: 0, volume: 0.5, bus: 'music', loop: true, entity: game.world.find('hero') },
    { src: '/hit.wav', tick: 2, volume: 1, bus: 'effects', loop: false, at: { x: 1, y: 2, z: 0 } },
  ])
  expect(asked).toEqual([])
  await game.unmount()
})

test('an effect shifts neither entities nor random numbers, and is told while paused', () => {
  const [quiet, loud] = [core.createWorld(), core.createWorld()]
  const heard: string[] = []
  onSound(loud, ({ src }) => heard.push(src))
  loud.paused = true
  playSound(loud, '/a.wav')
  core.playSound(loud, '/b.wav', { at: 'nobody' })
  expect(heard).toEqual(['/a.wav', '/b.wav'])
  expect([loud.spawn(), loud.random()]).toEqual([quiet.spawn(), quiet.random()])
})

test('onFinish runs once on the tick that the file gives, and can start the next file', async () => {
  const ends: number[] = []
  const scene = (src: string) => (
    <Entity name="radio">
      <Sound src={src} onFinish={({ world }) => ends.push(world.tick)} />
    </Entity>
  )
  const game = await renderGame(scene('/half.wav'), readFrom({ ...files, '/next.wav': wavOf(0.1) }))
  await game.step(40)
  expect(game.world.get(game.world.find('radio')!, Sound).finished).toBe(true)
  await game.rerender(scene('/next.wav'))
  expect(game.world.get(game.world.find('radio')!, Sound).finished).toBe(false)
  await game.step(20)
  expect(ends).toEqual([29, 45])
  await game.unmount()
})

test('a sound spawned in a tick lives as long whether or not its file was loaded', async () => {
  const world = core.createWorld(readFrom(files))
  const lives: number[] = []
  for (let i = 0; i < 2; i++) {
    let entity = 0
    const stop = world.addSystem(() => void (entity = world.spawn([Sound, { src: '/half.wav', destroyOnEnd: true }])))
    world.step()
    stop()
    world.spawn([Sound, { src: '/half.wav', timed: true, loop: true }])
    lives.push(await lifeOf(world, entity))
  }
  expect(lives).toEqual([30, 30])
})

test('the end follows the speed, and a loop that is switched off finishes its round', async () => {
  const world = core.createWorld(readFrom(files))
  const entity = world.spawn([core.Sound, { src: '/half.wav', destroyOnEnd: true, loop: true }])
  await world.ready()
  world.step(70)
  world.set(entity, core.Sound, { loop: false, speed: 2 })
  expect(await lifeOf(world, entity)).toBe(10)
})

test('playing starts it again', () => {
  const world = core.createWorld()
  const ticks: number[] = []
  onSound(world, ({ tick }) => ticks.push(tick))
  const sound = world.get(world.spawn([Sound, { src: '/a.wav', playing: false }]), Sound)
  world.step(2)
  sound.playing = true
  world.step(2)
  sound.volume = 0.5
  sound.playing = false
  sound.playing = true
  expect(ticks).toEqual([2, 4])
})

test('only a timed sound keeps the world awake', async () => {
  const world = core.createWorld(readFrom(files))
  world.spawn([Sound, { src: '/theme.ogg', loop: true }])
  expect(world.needsTick).toBe(false)
  world.spawn([Sound, { src: '/half.wav', timed: true }])
  expect(world.needsTick).toBe(true)
  await world.ready()
  world.step(35)
  expect(world.needsTick).toBe(false)
})

test.each([
  ['/missing.wav', 'ASSET_FAILED'],
  ['/junk.wav', 'SOUND_UNREADABLE'],
])('%s counts as ended, and is reported once', async (src, code) => {
  const errors: PlaysetError[] = []
  const world = core.createWorld({ ...readFrom(files), onError: (error) => errors.push(error) })
  for (let i = 0; i < 3; i++) expect(await lifeOf(world, world.spawn([Sound, { src, destroyOnEnd: true }]))).toBe(1)
  expect(errors).toMatchObject([{ code, url: src }])
})

test('a bad option is reported once, and nothing is played', async () => {
  const errors: PlaysetError[] = []
  const game = await renderGame(null, { onError: (error) => errors.push(error) })
  for (let i = 0; i < 2; i++) playSound(game.world, '/a.wav', { volume: NaN })
  expect(errors).toMatchObject([{ code: 'INVALID_SOUND' }])
  expect(game.sounds).toEqual([])
  await game.unmount()
})
