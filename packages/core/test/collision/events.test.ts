import {
  Area,
  Collider,
  CollisionEnter,
  CollisionExit,
  KinematicBody,
  raycast,
  StaticBody,
  Transform,
} from 'playset/core'
import { describe, expect, test } from 'vitest'
import { createScene } from './scene.js'

/** A zone with a crate in it, both already told. */
function crateInZone() {
  const scene = createScene()
  const zone = scene.put('zone', 0, { size: 4, mask: ['crates'] }, Area)
  const crate = scene.put('crate', [1, 0, 0], { layer: 'crates' }, KinematicBody)
  expect(scene.tick()).toEqual(['enter zone crate', 'enter crate zone'])
  return { ...scene, zone, crate }
}

describe('enter and exit', () => {
  test('come once per side, however long the stay', () => {
    const { tick, move, crate } = crateInZone()
    for (const x of [1, 1.5, -2, 0]) expect(tick(() => move(crate, [x, 0, 0]))).toEqual([])
    expect(tick(() => move(crate, [9, 0, 0]))).toEqual(['exit zone crate', 'exit crate zone'])
    expect(tick()).toEqual([])
  })

  test('an area notices a body at rest, by arriving or by starting inside it', () => {
    const { world, put, tick, move } = createScene()
    put('rock', 0, { size: 10, mask: [] })
    const visitor = put('visitor', [20, 0, 0], {}, Area)
    world.step(10)
    put('native', [-3, 0, 0], {}, Area)
    expect(tick(() => move(visitor, [5, 0, 0]))).toEqual(['enter visitor rock', 'enter native rock'])
  })

  test('static bodies, the colliders of one body, and shapes that only abut never meet', () => {
    const { world, put, tick } = createScene()
    put('wall', 0)
    put('floor', 0, {}, StaticBody)
    put('neighbour', [1, 0, 0], {}, Area)
    world.spawnChild(put('ship', [9, 0, 0], {}, KinematicBody), Collider)
    expect(tick()).toEqual([])
  })

  test('losing the collider ends the contact for both sides', () => {
    const { world, tick, crate } = crateInZone()
    expect(tick(() => world.remove(crate, Collider))).toEqual(['exit zone crate', 'exit crate zone'])
  })

  test('changing layer ends it for the side whose mask no longer covers it', () => {
    const { world, tick, crate } = crateInZone()
    expect(tick(() => world.set(crate, Collider, { layer: 'ghosts' }))).toEqual(['exit zone crate'])
    expect(tick(() => world.set(crate, Collider, { layer: 'crates' }))).toEqual(['enter zone crate'])
  })

  test('a destroyed entity exits, also where another takes its index and place in the same tick', () => {
    const { world, put, tick, crate } = crateInZone()
    world.destroy(crate)
    put('heir', [1, 0, 0], { layer: 'crates', mask: [] })
    expect(tick()).toEqual(['exit zone crate', 'enter zone heir', 'exit crate zone'])
  })

  test('reparenting, reshaping and changing body inside an area fire nothing', () => {
    const { world, tick, crate } = crateInZone()
    const cart = world.spawn([Transform, { position: [50, 3, 0], rotation: [0, 0, 1], scale: 2 }], KinematicBody)
    expect(tick(() => world.reparent(crate, cart))).toEqual([])
    expect(tick(() => world.remove(crate, KinematicBody))).toEqual([])
    expect(tick(() => world.set(crate, Collider, { shape: 'circle' }))).toEqual([])
    expect(tick(() => world.reparent(crate, null))).toEqual([])
  })

  test.each([
    ['xy', [0, 0.9, 7], { x: 0, y: 1, z: 0 }, { x: 0, y: -1, z: 0 }],
    ['xz', [0, 7, 0.9], { x: 0, y: 0, z: 1 }, { x: 0, y: 0, z: -1 }],
  ] as const)('the normal points from the other to the one told, on %s', (collisionPlane, position, up, down) => {
    const { world, put } = createScene({ collisionPlane })
    put('ball', position, { shape: 'circle' }, Area)
    put('floor', 0, { size: [9, 1, 1] })
    world.step()
    expect(world.events(CollisionEnter).map(({ normal }) => normal)).toEqual([up, down])
  })

  test('there may be more than 32 layers', () => {
    const { put, tick } = createScene()
    for (let i = 0; i < 100; i++) put(`wall${i}`, 0, { layer: `layer${i}`, mask: [] })
    put('eye', 0, { mask: ['layer3', 'layer99'] }, Area)
    expect(tick()).toEqual(['enter eye wall3', 'enter eye wall99'])
  })
})

describe('listeners', () => {
  test.each(['coin a b', 'a coin b', 'a b coin'])('a coin is taken once by two players, spawned as %s', (order) => {
    const { world, put, tick } = createScene()
    for (const name of order.split(' ')) put(name, 0, { layer: name, mask: name === 'coin' ? null : ['coin'] }, Area)
    world.on(CollisionEnter, ({ entity }) => entity === world.find('coin') && world.destroyLater(entity))
    const enters = tick()
    expect(enters.filter((event) => event.startsWith('enter coin'))).toEqual(['enter coin a'])
    expect(enters).toContain('enter a coin')
    expect(tick()).toEqual(enters.map((event) => event.replace('enter', 'exit')))
  })

  test('what awaits destroyLater, or is below what does, gets and causes no enter', () => {
    const { world, put, tick } = createScene()
    put('zone', 0, {}, Area)
    const holder = put('holder', 0)
    world.spawnChild(holder, Collider)
    expect([tick(() => world.destroyLater(holder)), tick()]).toEqual([[], []])
  })

  test('may destroy either side, spawn and query', () => {
    const { world, errors, put, tick } = createScene()
    const bomb = put('bomb', 0, {}, Area)
    put('first', 0)
    put('second', 0)
    const stop = world.on(CollisionEnter, ({ other }) => {
      stop()
      world.destroy(other)
      world.destroy(bomb)
      const smoke = put('smoke', [-0.2, 0, 0], { mask: [] }, Area)
      expect(raycast(world, { origin: [-5, 0, 0], direction: [1, 0, 0] })?.entity).toBe(smoke)
    })
    expect([tick(), tick(), tick()]).toEqual([['enter bomb first'], ['exit bomb first', 'enter second smoke'], []])
    expect(errors).toEqual([])
  })

  test('one that throws is reported, and the other side is still told', () => {
    const { world, errors, tick, move, crate } = crateInZone()
    world.on(CollisionExit, () => {
      throw new Error('oops')
    })
    expect(tick(() => move(crate, [9, 0, 0]))).toEqual(['exit zone crate', 'exit crate zone'])
    expect(errors.map(({ code }) => code)).toEqual(['SYSTEM_FAILED'])
  })
})

describe.each(['circle', 'rect'] as const)('a swept %s', (shape) => {
  function range(swept = true) {
    const scene = createScene()
    for (const x of [30, 10, 20]) scene.put(`wall${x}`, [x, 0, 0], { size: [0.01, 5, 1], mask: [] })
    const fire = (x = 0) => scene.put('shot', [x, 0, 0], { shape, radius: 0.05, size: 0.1 }, [Area, { swept }])
    return { ...scene, fire }
  }

  test('meets thin walls nearest first, and leaves them in the next tick', () => {
    const { world, tick, move, fire } = range()
    const shot = fire()
    expect(tick(() => move(shot, [30, 0, 0]))).toEqual(['enter shot wall10', 'enter shot wall20', 'enter shot wall30'])
    expect(world.events(CollisionEnter)[0].normal).toEqual({ x: -1, y: 0, z: 0 })
    expect(tick()).toEqual(['exit shot wall10', 'exit shot wall20'])
    expect([tick(() => move(shot, [1e6, 0, 0])), tick()]).toEqual([['exit shot wall30'], []])
  })

  test('keeps that order where it barely reaches the last', () => {
    const { tick, move, fire } = range()
    const shot = fire(15)
    expect(tick(() => move(shot, [29.945 + 1e-7, 0, 0]))).toEqual(['enter shot wall20', 'enter shot wall30'])
  })

  test('that ends itself on a hit meets only the nearest', () => {
    const { world, tick, move, fire } = range()
    const shot = fire()
    world.on(CollisionEnter, ({ entity }) => world.destroyLater(entity))
    expect([tick(() => move(shot, [99, 0, 0])), tick()]).toEqual([['enter shot wall10'], ['exit shot wall10']])
  })

  test('meets what it was fired from within', () => {
    const { tick, move, fire } = range()
    const shot = fire(10)
    expect([tick(() => move(shot, [15, 0, 0])), tick()]).toEqual([['enter shot wall10'], ['exit shot wall10']])
  })

  test('is not swept to where it is spawned or teleported, even if a query sees it on its way', () => {
    const { world, tick, move, fire } = range()
    const viaQuery = (start: () => number, x: number) => () => {
      const shot = start()
      raycast(world, { origin: 0, direction: [0, 1, 0] })
      move(shot, [x, 0, 0])
    }
    expect(tick(viaQuery(fire, 50))).toEqual([])
    const shot = world.find('shot')!
    expect(tick(viaQuery(() => (world.teleport(shot, [25, 0, 0]), shot), 5))).toEqual([])
    world.teleport(shot, [25, 0, 0])
    expect(tick(() => move(shot, [35, 0, 0]))).toEqual(['enter shot wall30'])
  })

  test('meets a kinematic body that crosses its way, but not one that was there too early', () => {
    const { put, tick, move, fire } = range()
    const shot = fire(-20)
    const early = put('early', [-5, 0, 0], { mask: [] }, KinematicBody)
    const timely = put('timely', [-10, 10, 0], { mask: [] }, KinematicBody)
    const fly = () => [move(shot, 0), move(early, [-5, -20, 0]), move(timely, [-10, -10, 0])]
    expect(tick(fly)).toEqual(['enter shot timely'])
  })

  test('has to ask for it', () => {
    const { world, tick, move, fire } = range(false)
    const shot = fire()
    expect(tick(() => move(shot, [15, 0, 0]))).toEqual([])
    world.get(shot, Area).swept = true
    expect(tick(() => move(shot, [25, 0, 0]))).toEqual(['enter shot wall20'])
  })
})

test('a world needs ticks only while collision has something to tell', () => {
  const { world, put, move, crate } = crateInZone()
  const settle = () => {
    const heard: string[] = []
    const stops = [
      world.on(CollisionEnter, () => heard.push('enter')),
      world.on(CollisionExit, () => heard.push('exit')),
    ]
    for (let ticks = 0; world.needsTick; ticks++) {
      expect(ticks).toBeLessThan(5)
      world.step()
    }
    for (const stop of stops) stop()
    return heard
  }
  expect(settle()).toEqual([])
  move(crate, [9, 0, 0])
  raycast(world, { origin: 0, direction: [1, 0, 0] })
  expect(settle()).toEqual(['exit', 'exit'])
  const shot = put('shot', [9, -5, 0], { mask: [] }, [Area, { swept: true }])
  expect(settle()).toEqual([])
  move(shot, [9, 5, 0])
  expect(settle()).toEqual(['enter', 'exit'])
  move(crate, 0)
  expect(settle()).toEqual(['enter', 'enter'])
  world.destroyLater(crate)
  expect(settle()).toEqual(['exit', 'exit'])
})
