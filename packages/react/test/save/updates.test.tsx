// A save from one release of a game, opened in the next.

import {
  Camera,
  Collider,
  defineComponent,
  defineResource,
  Entity,
  getTile,
  MeshRenderer,
  raycast,
  RigidBody,
  Scene,
  setTile,
  target,
  TileMap,
  Transform,
  useResource,
  useSaves,
  type Saves,
  type World,
} from 'playset'
import { checkSave, type RenderGameOptions } from 'playset/testing'
import { createElement, createRef, Fragment, lazy, Suspense, useState, type ReactNode } from 'react'
import { describe, expect, test, vi } from 'vitest'
import { start } from './start.js'

const Health = defineComponent('Health', { hp: 10 })
const Coin = defineComponent('Coin', { worth: 1 })
const Chase = defineComponent('Chase', { prey: target() })
const Door = defineResource('Door', { isOpen: false })

/** Children with no keys, as JSX gives them. */
const level = (...children: ReactNode[]) => createElement(Fragment, null, ...children)
const hero = (
  <Entity name="hero">
    <Health />
  </Entity>
)
const coin = (x: number, name?: string) => (
  <Entity name={name}>
    <Transform position={[x, 0, 0]} />
    <Coin />
  </Entity>
)
const coinsOf = (world: World) =>
  world.query(Coin).entities.toSorted((a, b) => world.worldPosition(a).x - world.worldPosition(b).x || a - b)
const placesOf = (world: World) => coinsOf(world).map((entity) => world.worldPosition(entity).x)
const worthsOf = (world: World) => coinsOf(world).map((entity) => world.get(entity, Coin).worth)
const numberCoins = (world: World) => coinsOf(world).forEach((entity, i) => world.set(entity, Coin, { worth: 10 + i }))
const named = (world: World, name: string) => world.find(name)!

async function saveOf(scene: ReactNode, play: (world: World) => unknown = () => {}, options?: RenderGameOptions) {
  const game = await start(scene, options)
  await game.step()
  play(game.world)
  await game.step()
  return game.world.snapshot()
}

async function open(scene: ReactNode, save: Uint8Array, options?: RenderGameOptions) {
  const game = await start(scene, options)
  await game.step()
  const report = game.world.restore(save)
  await game.step(0)
  return { ...game, report }
}

describe('entities with no name', () => {
  test('go by what they declare, through several edits at once', async () => {
    const save = await saveOf(level(hero, coin(1), coin(2), coin(3), coin(4)), (world) => {
      numberCoins(world)
      world.destroy(coinsOf(world)[1])
    })
    const wall = (
      <Entity>
        <Collider />
      </Entity>
    )
    const { world, report } = await open(level(coin(9), wall, coin(4), hero, coin(2), coin(1), wall), save)
    // Nothing says whether the third has moved, or gone and made way for another.
    expect([placesOf(world), worthsOf(world)]).toEqual([
      [1, 4, 9],
      [10, 13, 1],
    ])
    expect(report).toEqual({
      added: ['/<Coin at 9, 0, 0>', '/<Collider>', '/<Collider>'],
      dropped: ['/<Coin at 3, 0, 0>'],
      changed: [],
      kept: [],
      ambiguous: ['/<Coin at 9, 0, 0>'],
    })
  })

  test('are not taken for one that the player took, unless they are in its place and have no other key', async () => {
    const take = (world: World) => world.destroy(coinsOf(world)[1])
    const plain = (...places: number[]) => level(hero, ...places.map((x) => coin(x)))
    const keyed = (...places: number[]) =>
      level(
        hero,
        places.map((x) => <Fragment key={x}>{coin(x)}</Fragment>),
      )
    const opened = async (list: typeof plain, ...places: number[]) =>
      placesOf((await open(list(...places), await saveOf(list(1, 2, 3), take))).world)
    expect([await opened(plain, 1, 3, 9), await opened(keyed, 1, 9, 3), await opened(plain, 1, 9, 3)]).toEqual([
      [1, 3, 9],
      [1, 3, 9],
      [1, 3],
    ])
  })

  test('are found in a new parent, although a prop that they share has changed too', async () => {
    const coins = (worth: number) =>
      [1, 2, 3].map((x) => (
        <Entity key={x}>
          <Transform position={[x, 0, 0]} />
          <Coin worth={worth} />
        </Entity>
      ))
    const save = await saveOf(coins(1), (world) => world.destroy(coinsOf(world)[1]))
    const { world, report } = await open(<Entity name="loot">{coins(5)}</Entity>, save)
    expect([placesOf(world), worthsOf(world), report.added]).toEqual([[1, 3], [5, 5], ['/loot']])
  })

  test('do not inherit from the namesake of a parent that is gone', async () => {
    const guard = (name: string) => <Entity name={name}>{coin(0, 'purse')}</Entity>
    const save = await saveOf(level(guard('ann'), guard('bob')), numberCoins)
    expect(worthsOf((await open(level(guard('ann'), guard('cy')), save)).world)).toEqual([10, 1])
  })

  test('keep their order where all have moved', async () => {
    const { world } = await open(
      level(hero, coin(11), coin(12), coin(13)),
      await saveOf(level(hero, coin(1), coin(2), coin(3)), numberCoins),
    )
    expect([placesOf(world), worthsOf(world)]).toEqual([
      [11, 12, 13],
      [10, 11, 12],
    ])
  })

  test('are not taken for something else that now stands in their place', async () => {
    const save = await saveOf(level(hero, coin(1), coin(2)), (world) => world.destroy(coinsOf(world)[0]))
    const { world, report } = await open(
      level(
        hero,
        <Entity>
          <Transform position={[1, 0, 0]} />
          <Health hp={3} />
        </Entity>,
        coin(2),
      ),
      save,
    )
    expect([world.query(Health).count, placesOf(world), report.added]).toEqual([2, [2], ['/<Health at 1, 0, 0>']])
  })

  test.each([
    ['an entity is put before them', level(coin(7), hero, coin(0), coin(0), coin(0)), [10, 11, 12, 1], []],
    ['another is added', level(hero, coin(0), coin(0), coin(0), coin(0)), [10, 11, 12, 1], []],
    ['one leaves a gap', level(hero, coin(0), false, coin(0)), [10, 12], []],
    ['one is deleted', level(hero, coin(0), coin(0)), [1, 1], ['/<Coin at 0, 0, 0>', '/<Coin at 0, 0, 0>']],
  ])('that are twins are matched where they can be when %s', async (_, next, worths, ambiguous) => {
    const { world, report } = await open(next, await saveOf(level(hero, coin(0), coin(0), coin(0)), numberCoins))
    expect([worthsOf(world), report.ambiguous]).toEqual([worths, ambiguous])
  })

  test('in a list go by their keys, unless those are only indices', async () => {
    const list = (keys: (string | number)[], places: number[]) =>
      level(
        hero,
        keys.map((key, i) => <Fragment key={key}>{coin(places[i])}</Fragment>),
      )
    const byWord = await open(list(['c', 'b'], [1, 2]), await saveOf(list(['a', 'b'], [1, 2]), numberCoins))
    const byIndex = await open(list([0, 1, 2], [0, 1, 2]), await saveOf(list([0, 1], [1, 2]), numberCoins))
    expect([worthsOf(byWord.world), worthsOf(byIndex.world)]).toEqual([
      [1, 11],
      [1, 10, 11],
    ])
  })

  test('that only group others go by those', async () => {
    const room = (...coins: ReactNode[]) => createElement(Entity, null, ...coins)
    const save = await saveOf(level(room(coin(1), coin(2)), room(coin(3))), numberCoins)
    const { world } = await open(level(room(coin(0)), room(coin(3), coin(4)), room(coin(1), coin(2))), save)
    expect(worthsOf(world)).toEqual([1, 10, 11, 12, 1])
  })

  test('keep their state when they get a name', async () => {
    const { world } = await open(
      level(hero, coin(2, 'prize'), coin(1)),
      await saveOf(level(hero, coin(1), coin(2)), numberCoins),
    )
    expect(world.get(named(world, 'prize'), Coin).worth).toBe(11)
  })
})

test('an entity with a name follows to another parent, and one that rode on a removed entity stays', async () => {
  const save = await saveOf(level(hero, coin(5, 'lift'), coin(1, 'key')), (world) =>
    world.reparent(named(world, 'hero'), named(world, 'lift')),
  )
  const chest = (
    <Entity name="chest">
      <Transform position={[20, 0, 0]} />
      {coin(1, 'key')}
    </Entity>
  )
  const { world, report } = await open(level(hero, chest), save)
  expect([world.parent(named(world, 'key')), placesOf(world)]).toEqual([named(world, 'chest'), [21]])
  expect([world.parent(named(world, 'hero')), world.worldPosition(named(world, 'hero')).x]).toEqual([undefined, 0])
  expect(report).toMatchObject({
    added: ['/chest'],
    dropped: ['/lift'],
    changed: ['/hero parent', '/chest/key parent'],
  })
})

test('what is added and removed runs its hooks, and an added entity is whole', async () => {
  const log: string[] = []
  const Bell = defineComponent(
    'Bell',
    { tone: '' },
    {
      onAdd: ({ world, entity }) => log.push(`+${String(world.get(entity, Bell).tone)}`),
      onRemove: ({ world, entity }) => log.push(`-${String(world.get(entity, Bell).tone)}`),
    },
  )
  const bell = (name: string, tone?: string) => <Entity name={name}>{tone && <Bell tone={tone} />}</Entity>
  const save = await saveOf(level(hero, bell('a', 'a'), bell('b', 'b'), bell('c'), bell('same', 'same')))
  const [ref, onUpdate] = [createRef<Entity>(), vi.fn()]
  const eye = (
    <Entity name="eye" ref={ref} groups={['new']} onUpdate={onUpdate}>
      <Camera fov={33} />
      {bell('d', 'd')}
    </Entity>
  )
  const game = await start(level(hero, bell('b'), bell('c', 'c'), bell('same', 'same'), eye))
  log.length = 0
  game.world.restore(save)
  await game.step()
  const { world } = game
  expect(log.toSorted()).toEqual(['+c', '+d', '-a', '-b'])
  expect([world.group('new'), world.get(ref.current!, Camera).fov, world.parent(named(world, 'd'))]).toEqual([
    [ref.current],
    33,
    ref.current,
  ])
  expect(onUpdate).toHaveBeenCalledOnce()
})

test('a prop that is a ref leads to the entity of the new release', async () => {
  const ref = createRef<Entity>()
  const game = (prey: string) =>
    level(
      hero,
      <Entity name="wolf">
        <Chase prey={ref} />
      </Entity>,
      ...['ewe', 'ram'].map((name) => <Entity key={name} name={name} ref={name === prey ? ref : undefined} />),
      <Entity name={`after ${prey}`} />,
    )
  const { world } = await open(game('ram'), await saveOf(game('ewe')))
  expect(world.get(named(world, 'wolf'), Chase).prey).toBe(named(world, 'ram'))
})

test('a turn follows in either of its forms', async () => {
  const sign = (props: object) => (
    <Entity name="sign">
      <Transform {...props} />
    </Entity>
  )
  const forms = [{ rotation: [0, 1, 0] }, { quaternion: [1, 0, 0, 0] }, { rotation: [0, 0, 2] }, {}]
  for (const [i, form] of forms.entries()) {
    const [{ world }, declared] = [
      await open(sign(form), await saveOf(sign(forms.at(i - 1)!))),
      await start(sign(form)),
    ]
    expect(world.worldMatrix(named(world, 'sign'))).toEqual(declared.world.worldMatrix(named(declared.world, 'sign')))
  }
})

test('a sleeping body falls when its floor has moved away', async () => {
  const game = (x: number) =>
    level(
      <Entity>
        <Transform position={[x, -1, 0]} />
        <Collider shape="box" />
      </Entity>,
      <Entity name="crate">
        <Collider shape="box" />
        <RigidBody />
      </Entity>,
    )
  const played = await start(game(0))
  await played.step(240)
  const { world, step } = await open(game(9), played.world.snapshot())
  await step(60)
  expect(world.worldPosition(named(world, 'crate')).y).toBeLessThan(-3)
})

describe('a prop that changes while the game runs', () => {
  test('follows the new release if it follows the world, without an error for the old file', async () => {
    function Gate({ folder }: { folder: string }) {
      return (
        <Entity>
          <MeshRenderer src={`${folder}/${useResource(Door).isOpen ? 'open' : 'shut'}.obj`} />
        </Entity>
      )
    }
    const readOnly = (folder: string) => async (url: string) => {
      if (!url.startsWith(folder)) throw new Error('404')
      return new TextEncoder().encode('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n')
    }
    const save = await saveOf(<Gate folder="1" />, (world) => (world.resource(Door).isOpen = true), {
      read: readOnly('1'),
    })
    const onError = vi.fn()
    const { world, step } = await open(<Gate folder="2" />, save, { read: readOnly('2'), onError })
    await step(2)
    expect([world.get(world.query(MeshRenderer).entities[0], MeshRenderer).src, onError.mock.calls]).toEqual([
      '2/open.obj',
      [],
    ])
  })

  test('is play’s if React state changed it, as are its tags and groups, so that a restore stays exact', async () => {
    let setRich: (isRich: boolean) => void
    function Purse() {
      const [isRich, set] = useState(false)
      setRich = set
      return (
        <Entity groups={isRich ? ['rich'] : []}>
          <Coin worth={isRich ? 9 : 2} />
          {isRich ? <Health hp={1} /> : <Chase />}
        </Entity>
      )
    }
    const game = await start(<Purse />)
    const poor = { save: game.world.snapshot(), hash: game.world.hash() }
    game.world.addSystem(() => setRich(true))
    await game.step()
    const rich = { save: game.world.snapshot(), hash: game.world.hash() }
    for (const { world } of [game, await start(<Purse />)]) {
      for (const { save, hash } of [poor, rich]) {
        world.restore(save)
        expect(world.hash()).toBe(hash)
      }
    }
  })
})

describe('a level', () => {
  const camera = (
    <Entity name="camera">
      <Camera />
    </Entity>
  )
  const coins = (...places: number[]) => places.map((x) => coin(x))
  const cave = level(hero, ...coins(1, 2, 3, 4, 5))
  const wound = (world: World) => world.set(named(world, 'hero'), Health, { hp: 1 })

  test.each([
    ['nothing', null],
    ['a title screen', level(camera)],
    [
      'a title scene',
      level(
        camera,
        <Scene key="title">
          <Entity name="logo" />
        </Scene>,
      ),
    ],
    [
      'another level with the same kinds of things',
      level(camera, <Scene key="castle">{level(hero, ...coins(11, 12, 13, 14, 15))}</Scene>),
    ],
  ])('is refused over %s', async (_, mounted) => {
    const save = await saveOf(level(camera, <Scene key="cave">{cave}</Scene>), wound)
    const { world } = await start(mounted)
    const hash = world.hash()
    expect(() => world.restore(save)).toThrow(expect.objectContaining({ code: 'SAVE_MISMATCH' }))
    expect(world.hash()).toBe(hash)
  })

  test('opens under another key that only restarts it, and what it spawned still ends with it', async () => {
    const save = await saveOf(<Scene key={3}>{cave}</Scene>, (world) => [
      wound(world),
      world.spawn([Coin, { worth: 77 }]),
    ])
    const next = (key: number) => level(<Scene />, <Scene key={key}>{level(hero, ...coins(1, 2, 3, 4, 5, 6))}</Scene>)
    const { world, rerender } = await open(next(0), save)
    expect([world.get(named(world, 'hero'), Health).hp, worthsOf(world)]).toEqual([1, [77, 1, 1, 1, 1, 1, 1]])
    await rerender(next(1))
    expect(worthsOf(world)).not.toContain(77)
  })

  test('whose code has yet to load is waited for', async () => {
    function Game({ Cave }: { Cave: () => ReactNode }) {
      return level(
        camera,
        useResource(Door).isOpen && (
          <Scene>
            <Cave />
          </Scene>
        ),
      )
    }
    const played = await start(<Game Cave={() => cave} />)
    played.world.resource(Door).isOpen = true
    await played.step()
    wound(played.world)
    const Cave = lazy(
      () => new Promise<{ default: () => ReactNode }>((resolve) => setTimeout(resolve, 20, { default: () => cave })),
    )
    const { world, report } = await open(<Game Cave={Cave as never} />, played.world.snapshot())
    expect([world.hash(), Object.values(report).flat()]).toEqual([played.world.hash(), []])
  })
})

test('a save is not matched with the old level, which stays mounted while the code of the saved one loads', async () => {
  function Game({ Second, extra }: { Second: () => ReactNode; extra?: ReactNode }) {
    const levels = <Suspense>{useResource(Door).isOpen ? <Second /> : level(hero, coin(1))}</Suspense>
    return extra ? level(extra, levels) : levels
  }
  const Second = () => level(hero, coin(2), coin(3))
  const played = await start(<Game Second={Second} />)
  played.world.resource(Door).isOpen = true
  await played.step()
  numberCoins(played.world)
  const Lazy = lazy(
    () => new Promise<{ default: typeof Second }>((resolve) => setTimeout(resolve, 20, { default: Second })),
  )
  const { world, report } = await open(
    <Game Second={Lazy as never} extra={<Entity name="sun" />} />,
    played.world.snapshot(),
  )
  expect([worthsOf(world), report.added, report.dropped]).toEqual([[10, 11], ['/sun'], []])
})

describe('a map', () => {
  const tileset = (name: string, firstgid: number) => ({
    firstgid,
    name,
    image: 'a.png',
    imagewidth: 32,
    imageheight: 16,
    tilewidth: 16,
    tileheight: 16,
    tilecount: 2,
    columns: 2,
  })
  const tiles = (name: string, data: number[], more = {}) => ({
    type: 'tilelayer',
    name,
    width: 4,
    height: 1,
    data,
    ...more,
  })
  const objects = (...ids: number[]) => ({
    type: 'objectgroup',
    name: 'Coins',
    objects: ids.map((id) => ({ id, x: id, y: 0, point: true })),
  })
  function game(src: string, layers: object[], tilesets = [tileset('rock', 1)]) {
    const file = {
      type: 'map',
      orientation: 'orthogonal',
      width: 4,
      height: 1,
      tilewidth: 16,
      tileheight: 16,
      tilesets,
      layers,
    }
    const read = async (url: string) => {
      if (url.endsWith('.png')) return new Promise<never>(() => {})
      if (url !== src) throw new Error('404')
      return new TextEncoder().encode(JSON.stringify(file))
    }
    const scene = level(
      hero,
      <TileMap name="map" src={src} collide={{ Ground: 'solid' }}>
        {() => <Coin />}
      </TileMap>,
    )
    return { scene, options: { read, onError: vi.fn() } }
  }
  const cells = [0, 1, 2, 3]
  const gidsOf = (world: World, layer: string) => cells.map((x) => getTile(world, 'map', layer, x, 0)?.gid ?? 0)
  const topsOf = (world: World) =>
    cells.map((x) => raycast(world, { origin: [x * 16 + 8, 50, 0], direction: [0, -1, 0] })?.point.y)

  test('keeps the player’s edits by layer and tileset, at a new URL, while all else follows the file', async () => {
    const first = game('/1.tmj', [tiles('Ground', [1, 1, 1, 0]), objects(1, 2, 3)])
    const save = await saveOf(
      first.scene,
      (world) => {
        setTile(world, 'map', 'Ground', 0, 0, 2)
        setTile(world, 'map', 'Ground', 1, 0, 0)
        setTile(world, 'map', 'Ground', 1, 0, 1)
        world.destroy(coinsOf(world)[0])
      },
      first.options,
    )
    const second = game(
      '/2.tmj',
      [tiles('Sky', [1, 1, 1, 1]), tiles('Ground', [0, 0, 0, 3], { offsety: -4 }), objects(4, 1, 2)],
      [tileset('air', 1), tileset('rock', 3)],
    )
    const { world, report, step } = await open(second.scene, save, second.options)
    await step()
    expect([gidsOf(world, 'Sky'), gidsOf(world, 'Ground'), topsOf(world)]).toEqual([
      [1, 1, 1, 1],
      [4, 3, 0, 3],
      [4, 4, undefined, 4],
    ])
    expect([placesOf(world), report.added, report.dropped]).toEqual([[2, 4], ['/map/4'], ['/map/3']])
    expect([world.query(Collider).count, second.options.onError.mock.calls]).toEqual([2, []])
  })

  test('that is unchanged is restored as it was saved', async () => {
    const { scene, options } = game('/1.tmj', [tiles('Ground', [1, 0, 1, 0]), objects(1, 2)])
    const played = await start(scene, options)
    await played.step()
    played.world.destroy(played.world.query(Collider).entities[0])
    setTile(played.world, 'map', 'Ground', 1, 0, 0)
    const { world } = await open(scene, played.world.snapshot(), options)
    expect(world.snapshot()).toEqual(played.world.snapshot())
  })
})

test('useSaves has the report of the save that it loaded', async () => {
  let saves!: Saves
  function Menu() {
    saves = useSaves()
    return null
  }
  const { step } = await start(level(hero, coin(1, 'new'), <Menu />))
  await saves.importFile(new Blob([(await saveOf(level(hero))) as Uint8Array<ArrayBuffer>]), 'old')
  await saves.load('old')
  await step()
  expect(saves.report?.added).toEqual(['/new'])
})

describe('checkSave', () => {
  test('gives the report of a save that opens and plays on', async () => {
    const report = await checkSave(level(hero, coin(1, 'new')), await saveOf(level(hero)))
    expect(report.added).toEqual(['/new'])
  })

  test('rejects for one that is refused, or with which the game then throws', async () => {
    const save = await saveOf(level(hero), (world) => world.remove(named(world, 'hero'), Health))
    await expect(checkSave(coin(1, 'other'), save)).rejects.toMatchObject({ code: 'SAVE_MISMATCH' })
    const fussy = (
      <Entity name="hero" onUpdate={({ world, entity }) => world.get(entity, Health)}>
        <Health />
      </Entity>
    )
    await expect(checkSave(fussy, save)).rejects.toThrow(/no Health on entity "hero"/)
  })
})
