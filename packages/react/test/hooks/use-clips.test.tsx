import { readFileSync } from 'node:fs'
import { Animator, getClips, Entity, Md2Character, useClips } from 'playset'
import { expect, test } from 'vitest'
import { buildMd2 } from '../../../core/test/md2/build-md2.js'
import { readFrom } from '../support/files.js'
import { play } from '../testing/harness.js'

const modelOf = (...names: string[]) =>
  buildMd2({
    frames: names.map((name) => ({ name, positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] })),
    triangles: [0, 1, 2],
    skins: ['skin.pcx'],
  })

const { read } = readFrom({
  '/skin.pcx': readFileSync(new URL('../../../../assets/characters/goblin/goblin.pcx', import.meta.url)),
  '/bat.md2': modelOf('fly1', 'fly2', 'bite1'),
  '/slug.md2': modelOf('creep1'),
  '/player.md2': modelOf(...Array.from({ length: 198 }, (_, n) => `frame${n}`)),
})

test('lists own, standard and custom clips, and the Animator accepts each', async () => {
  const { game, world, errors, named } = await play(
    <Entity name="hero">
      <Md2Character src="/player.md2" clips={{ blink: { first: 3, last: 4 } }} />
    </Entity>,
    { read },
  )
  await game.step()
  const clips = getClips(world, 'hero')
  expect(clips[0]).toBe('frame')
  expect(clips).toEqual(expect.arrayContaining(['stand', 'run', 'death', 'blink']))
  const animator = world.get(named('hero'), Animator)
  for (const clip of clips) {
    animator.clip = clip
    expect(animator.duration).toBeGreaterThan(0)
  }
  expect(errors).toEqual([])
})

test('useClips follows the model, and renders for nothing else', async () => {
  const seen: (readonly string[])[] = []
  function Menu() {
    seen.push(useClips('pet'))
    return null
  }
  const { game, world } = await play(
    <Entity name="pet">
      <Menu />
    </Entity>,
    { read },
  )
  const pet = world.find('pet')!
  world.add(pet, Md2Character, { src: '/bat.md2' })
  expect(getClips(world, pet)).toEqual([])
  await game.step(20)
  expect(seen).toEqual([[], ['fly', 'bite']])

  world.get(pet, Md2Character).src = '/slug.md2'
  await game.step()
  expect(seen.at(-1)).toEqual(['creep'])
  world.remove(pet, Md2Character)
  await game.step()
  expect(seen.at(-1)).toEqual([])
})

test('there are none for a failed model, for no model, and for no entity', async () => {
  const { game, world, errors } = await play(null, { read })
  const targets = [world.spawn([Md2Character, { src: '/missing.md2' }]), world.spawn(Animator), 'nobody', null]
  await game.step()
  expect(targets.map((target) => getClips(world, target))).toEqual([[], [], [], []])
  expect(errors.map(({ code }) => code)).toEqual(['ASSET_FAILED'])
})
