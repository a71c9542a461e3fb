import { composeStories } from '@storybook/react-vite'
import {
  AmbientLight,
  Animator,
  Camera,
  color,
  defineComponent,
  defineEvent,
  DirectionalLight,
  Entity,
  entityRef,
  i32,
  MeshRenderer,
  oneOf,
  PointLight,
  Transform,
  useUpdate,
  vec3,
  wasd,
} from 'playset'
import { argsOf, argTypesOf, playGame, renderStory, testStories, withGame, type StoryOptions } from 'playset/testing'
import { useThree } from '@react-three/fiber'
import { createContext, useContext, type ComponentType, type ReactNode } from 'react'
import type { Scene } from 'three'
import { describe, expect, test, vi } from 'vitest'

function Walker({ speed }: { speed: number }) {
  useUpdate(({ world, entity, input, dt }) => {
    world.get(entity, Transform).position.x += input.vector('move').x * speed * dt
  })
  return <MeshRenderer />
}

const walkRight = playGame(async (game) => {
  game.keyDown('KeyD')
  await game.step(10)
})

const walkers = {
  default: { component: Walker, args: { speed: 1 }, decorators: [withGame({ actions: { move: wasd } })] },
  Fast: { args: { speed: 6 }, parameters: { game: { tickRate: 20 } }, play: walkRight },
}

const fileOf = (render: () => ReactNode, options?: StoryOptions) => ({
  default: { decorators: [withGame(options)] },
  Story: { render },
})

describe('renderStory', () => {
  test.each([
    ['a story file', () => renderStory(walkers, 'Fast')],
    ['composeStories', () => renderStory(composeStories(walkers).Fast)],
  ])('runs the args, options and play of a story from %s', async (_, render) => {
    const { world, unmount } = await render()
    expect(world.tick).toBe(10)
    expect(world.get(world.find('story')!, Transform).position.x).toBeCloseTo(3)
    await unmount()
  })

  test("gives the world all of createWorld's options, and none of the story's own", async () => {
    const file = fileOf(() => null, { dropped: ['Old'], gravity: [0, -1, 0], grid: false })
    const { world, unmount } = await renderStory(file, 'Story')
    expect(world.options).toMatchObject({ dropped: ['Old'], gravity: [0, -1, 0], capacity: 16_384 })
    expect(world.options).not.toHaveProperty('grid')
    await unmount()
  })

  test('runs loaders and hooks, keeps the providers of outer decorators and drops their DOM', async () => {
    const Theme = createContext('')
    const Themed = ({ shape }: { shape: 'cone' }) => <MeshRenderer shape={shape} color={useContext(Theme)} />
    const framed = (Story: ComponentType) => (
      <div>
        <h1>Title</h1>
        <Theme value="gold">
          <Story />
        </Theme>
      </div>
    )
    const cleanUp = vi.fn()
    const file = {
      default: { decorators: [withGame()], loaders: async () => ({ shape: 'cone' }), beforeEach: () => cleanUp },
      Story: (_: object, { loaded }: { loaded: { shape: 'cone' } }) => <Themed {...loaded} />,
    }
    const { world, unmount } = await renderStory(file, 'Story', { preview: { decorators: [framed] } })
    expect(world.get(world.find('story')!, MeshRenderer)).toMatchObject({ shape: 'cone', color: 'gold' })
    expect(cleanUp).not.toHaveBeenCalled()
    await unmount()
    expect(cleanUp).toHaveBeenCalledOnce()
  })

  test('says what a story lacks', async () => {
    vi.spyOn(console, 'error').mockImplementation(() => {})
    await expect(renderStory(walkers, 'Slow' as 'Fast')).rejects.toThrow('Give one of: Fast')
    await expect(renderStory({ Story: () => null }, 'Story')).rejects.toThrow('no withGame() decorator')
    await expect(renderStory(walkers, 'Fast', { preview: { decorators: [withGame()] } })).rejects.toThrow(
      'two withGame',
    )
    await expect(renderStory(walkers.Fast as never)).rejects.toThrow('Give a story file and a name')
    await expect(walkRight({})).rejects.toThrow('shows no game to play')
    vi.restoreAllMocks()
  })
})

test('testStories fails a story whose play, first tick or file fails, and passes over what is no game', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const fail = (message: string) => () => {
    throw new Error(message)
  }
  const file = {
    default: { decorators: [withGame()], excludeStories: ['data'], render: () => null },
    data: [],
    Page: { parameters: { game: false } },
    Play: { play: playGame(fail('wrong score')) },
    Tick: { render: () => <Entity onUpdate={fail('bad update')} /> },
    File: { render: () => <MeshRenderer src="/absent.glb" /> },
  }
  const runs: Record<string, () => Promise<void>> = {}
  testStories(file, (name, run) => (runs[name] = run))
  expect(Object.keys(runs)).toEqual(['Play', 'Tick', 'File'])
  await expect(runs.Play()).rejects.toThrow('wrong score')
  await expect(runs.Tick()).rejects.toThrow('bad update')
  await expect(runs.File()).rejects.toThrow('absent.glb')
  vi.restoreAllMocks()
})

describe('the defaults', () => {
  async function sceneryOf(story: ReactNode, options?: StoryOptions) {
    function Spy() {
      Object.assign(spied, { get: useThree(({ get }) => get) })
      return story
    }
    const spied = {} as { get(): { scene: Scene; camera: object } }
    const { world, step, unmount } = await renderStory(
      fileOf(() => <Spy />, options),
      'Story',
    )
    await step(2)
    const { scene, camera } = spied.get()
    const found = {
      fov: Reflect.get(camera, 'fov'),
      lights: world.query(DirectionalLight).count + world.query(AmbientLight).count,
      grids: scene.getObjectsByProperty('type', 'GridHelper').length,
    }
    await unmount()
    return found
  }

  test('are there unless switched off', async () => {
    expect(await sceneryOf(null)).toEqual({ fov: 40, lights: 2, grids: 1 })
    expect(await sceneryOf(null, { view: '2d' })).toMatchObject({ fov: undefined, grids: 1 })
    expect(await sceneryOf(null, { camera: false, light: false, grid: false })).toEqual({
      fov: 60,
      lights: 0,
      grids: 0,
    })
  })

  test("give way to the story's own", async () => {
    expect(await sceneryOf(<Camera fov={75} />)).toEqual({ fov: 75, lights: 2, grids: 1 })
    expect(await sceneryOf(<PointLight />)).toMatchObject({ lights: 0 })
    expect(await sceneryOf(<hemisphereLight />)).toMatchObject({ lights: 0 })
    expect(await sceneryOf(<gridHelper />)).toMatchObject({ grids: 1 })
  })

  test('shift no entity of the simulation', async () => {
    const numberWith = async (options?: StoryOptions) => {
      const { world, unmount } = await renderStory(
        fileOf(() => null, options),
        'Story',
      )
      const entity = world.spawn()
      await unmount()
      return entity
    }
    expect(await numberWith()).toBe(await numberWith({ camera: false, light: false }))
  })
})

describe('controls', () => {
  const Hit = defineEvent('Hit', { entity: entityRef() })
  const schema = {
    mood: oneOf('calm', 'angry'),
    tint: color('red'),
    alive: true,
    hp: i32(3),
    drag: 0.03,
    home: vec3(1),
    title: '',
    foe: entityRef(),
  }
  const Monster = defineComponent('Monster', schema, { listeners: { onHit: Hit } })

  test('argTypesOf follows the schema', () => {
    expect(argTypesOf(Monster, Animator)).toMatchObject({
      mood: { control: { type: 'select' }, options: ['calm', 'angry'] },
      tint: { control: { type: 'color' }, table: { category: 'Monster', defaultValue: { summary: '"red"' } } },
      alive: { control: { type: 'boolean' } },
      hp: { control: { type: 'number', step: 1 } },
      drag: { control: { type: 'number', step: 0.001 } },
      home: { control: { type: 'object' } },
      title: { control: { type: 'text' } },
      foe: { control: false },
      onHit: { action: 'onHit' },
      onFinish: { action: 'onFinish', table: { category: 'Animator' } },
    })
    expect(() => argTypesOf(Walker as never)).toThrow('not an ECS component')
  })

  test("argTypesOf follows the hints of a game's own component", () => {
    const Turret = defineComponent(
      'Turret',
      { reach: 5, shots: i32(3), heat: 0.5, spread: -1, reload: 2, model: '', owner: '' },
      {
        hints: {
          reach: { min: 1, max: 20, step: 0.5, unit: 'm' },
          shots: { min: 0, max: 9 },
          heat: { min: 0, max: 1 },
          spread: { min: 0, max: 1 },
          reload: { min: 0, step: 0.25 },
          model: { url: ['glb', 'obj'] },
          owner: { entityName: true },
        },
      },
    )
    expect(argTypesOf(Turret)).toMatchObject({
      reach: { control: { type: 'range', min: 1, max: 20, step: 0.5 }, table: { type: { summary: 'number (m)' } } },
      shots: { control: { type: 'range', min: 0, max: 9, step: 1 } },
      heat: { control: { type: 'range', step: 0.01 } },
      spread: { control: { type: 'number' } },
      reload: { control: { type: 'number', step: 0.25 } },
      model: { control: { type: 'text' }, table: { type: { summary: 'URL (glb, obj)' } } },
      owner: { control: { type: 'text' }, table: { type: { summary: 'entity name' } } },
    })
  })

  test('argsOf gives the defaults', () => {
    const home = { x: 1, y: 1, z: 1 }
    expect(argsOf(Monster)).toEqual({ mood: 'calm', tint: 'red', alive: true, hp: 3, drag: 0.03, home, title: '' })
  })
})
