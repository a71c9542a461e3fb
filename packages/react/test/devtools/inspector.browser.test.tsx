import { Canvas } from '@react-three/fiber'
import {
  color,
  createWorld,
  defineComponent,
  defineResource,
  Entity,
  entityRef,
  FreeCamera,
  Game,
  i32,
  MeshRenderer,
  object,
  oneOf,
  Stage,
  target,
  Transform,
  vec2,
  WorldProvider,
  Camera,
  type World,
} from 'playset'
import { Inspector, useDebugControls } from 'playset/devtools'
import { StrictMode, type ReactNode } from 'react'
import { createRoot, type Root } from 'react-dom/client'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { page, userEvent, type Locator } from 'vitest/browser'
import { readRow } from '#core/kernel/ecs/table.js'
import { internalsOf } from '#core/kernel/world/world.js'

const Stats = defineComponent('my.Stats', {
  hp: 10.123456,
  lives: i32(3),
  angry: false,
  motto: '#fff',
  mood: oneOf('calm', 'wild'),
  tint: color('gold'),
  aim: vec2(1, 2),
  friend: entityRef(),
  prey: target(),
  loot: object<string[]>([]),
})
const Score = defineResource('Score', { points: 0 })

let root: Root
let host: HTMLElement
let world: World

beforeEach(() => {
  vi.spyOn(console, 'error')
  host = document.body.appendChild(document.createElement('div'))
  host.style.cssText = 'display: flex; width: 760px; height: 580px'
  root = createRoot(host)
  world = createWorld()
})

afterEach(() => {
  root.unmount()
  host.remove()
  world.dispose()
  const errors = vi.mocked(console.error).mock.calls
  vi.restoreAllMocks()
  if (errors.length > 0) throw new Error(errors.join('\n'))
})

const show = (app: ReactNode) => root.render(<StrictMode>{app}</StrictMode>)
const play = (scene?: ReactNode) =>
  show(
    <Game world={world} dpr={0.1} keyboard="window">
      {scene}
      <Inspector />
    </Game>,
  )

const section = (name: string) => page.getByRole('region', { name, exact: true })
const button = (name: string) => page.getByRole('button', { name, exact: true })
const row = (text: string) => page.getByRole('treeitem').filter({ hasText: text })
const field = (name: string) => page.getByLabelText(name, { exact: true })
const textOf = (input: Locator) => (input.element() as HTMLInputElement).value

/** Leva gives the axes of a vector no accessible name. Their ids end in `field`, `field.y` and `field.z`. */
async function axis(path: string) {
  return page.elementLocator(await vi.waitUntil(() => host.querySelector(`input[id$="${path}"]`), 30_000))
}

async function enter(input: Locator, text: string) {
  await input.fill(text)
  await userEvent.keyboard('{Enter}')
}

/** Waits until the panel has shown the world anew: it is given a new tick to show. */
async function refreshed() {
  world.paused = true
  world.step()
  await expect.element(page.getByText(`tick ${world.tick}`, { exact: true })).toBeInTheDocument()
}

async function selectHero() {
  const hero = world.spawn(Stats)
  world.setName(hero, 'hero')
  play()
  await row('hero').click()
  return { hero, stats: world.get(hero, Stats) }
}

test("edits every kind of field of a game's own component", async () => {
  const { hero, stats } = await selectHero()
  await expect.element(field('tint')).toHaveValue('#ffd700')
  await enter(field('hp'), '0.00125')
  await enter(field('lives'), '7.9')
  await expect.element(field('lives')).toHaveValue('7')
  await section('my.Stats').getByText('angry').click()
  await enter(field('motto'), '42')
  await field('mood').selectOptions('wild')
  await enter(field('tint'), 'tomato')
  await enter(await axis('aim.y'), '-1.2345')
  await enter(field('friend'), 'hero')
  await enter(field('prey'), 'not born yet')
  await enter(field('loot'), '["key"]')
  await enter(field('quaternion'), '0 2 0 0')
  expect(readRow(internalsOf(world).registry.store(Stats).table, 0)).toEqual({
    hp: 0.00125,
    lives: 7,
    angry: true,
    motto: '42',
    mood: 'wild',
    tint: 'tomato',
    aim: { x: 1, y: -1.2345 },
    friend: hero,
    prey: 'not born yet',
    loot: ['key'],
  })
  expect(world.get(hero, Transform).quaternion.y).toBe(1)

  await page.elementLocator(field('tint').element().parentElement!.previousElementSibling!).click()
  await page.getByRole('slider', { name: 'Hue' }).click()
  expect(document.activeElement).toHaveAttribute('data-playset-ignore-input')
  expect(stats.tint).toMatch(/^#4\wf\wf\w$/)
})

test("hints give a game's own component and resource their sliders, steps, units and tooltips", async () => {
  const Turret = defineComponent(
    'my.Turret',
    { reach: 5, shots: i32(3), reload: 2, opacity: 1, model: '', owner: '' },
    {
      hints: {
        reach: { min: 1, max: 20, step: 0.5, unit: 'm' },
        shots: { min: 0, max: 9 },
        reload: { min: 0, step: 0.25 },
        model: { url: ['glb', 'obj'] },
        owner: { entityName: true },
      },
    },
  )
  world.use(defineResource('Wind', { gusts: 0.002 }, { hints: { gusts: { min: 0, max: 0.5 } } }))
  const entity = world.spawn(Turret)
  const turret = world.get(entity, Turret)
  world.setName(entity, 'tower')
  play()
  await row('tower').click()
  await expect.element(field('gusts')).toHaveValue('0.002')
  await expect.element(field('reach')).toHaveValue('5.00')

  const sliderOf = (name: string) => field(name).element().closest('[class*=hasRange-true]')?.firstElementChild
  expect(['reach', 'shots', 'reload', 'opacity', 'gusts'].filter(sliderOf)).toEqual(['reach', 'shots', 'gusts'])
  await page.elementLocator(sliderOf('reach')!).click()
  expect([10, 10.5, 11]).toContain(turret.reach)
  await enter(field('reach'), '99')
  expect(turret.reach).toBe(99)
  await userEvent.dragAndDrop(page.elementLocator(field('reload').element().previousElementSibling!), field('reload'))
  expect(turret.reload).toBeGreaterThan(2)
  expect(turret.reload % 0.25).toBe(0)

  expect(getComputedStyle(page.getByTitle('reach: m').element(), '::after').content).toContain('m')
  await expect.element(page.getByTitle('model: the URL of a file (glb, obj)')).toBeVisible()
  await expect.element(page.getByTitle('owner: the name of an entity')).toBeVisible()
})

test('refuses a bad edit, says why, and shows the value again', async () => {
  await selectHero()
  const read = () => readRow(internalsOf(world).registry.store(Stats).table, 0)
  const before = read()
  const bad = { hp: 'abc', lives: '1e12', tint: 'blurple', friend: '#99', loot: '[1,', quaternion: '0, 0, 0, 0' }
  for (const [name, text] of Object.entries(bad)) {
    const shown = textOf(field(name))
    await enter(field(name), text)
    await expect.element(page.getByRole('alert').filter({ hasText: `${name}:` })).toBeInTheDocument()
    await expect.element(field(name)).toHaveValue(shown)
  }
  expect(read()).toEqual(before)
  expect(world.paused).toBe(false)
})

test('a live value never replaces typing, and is never written back', async () => {
  const { stats } = await selectHero()
  await field('hp').click()
  stats.hp = 55.555555
  await refreshed()
  await userEvent.keyboard('{Enter}{Tab}')
  await expect.element(field('hp')).toHaveValue('55.56')
  expect(stats.hp).toBe(55.555555)

  const [x, y] = [await axis('aim'), await axis('aim.y')]
  await x.fill('12')
  stats.aim = { x: 5, y: 6 }
  await expect.element(y).toHaveValue('6.00')
  expect(textOf(x)).toBe('12')
  stats.aim.y = 7.777777
  await userEvent.keyboard('3{Tab}{Tab}')
  expect([stats.aim.x, stats.aim.y]).toEqual([123, 7.777777])

  stats.aim = { x: NaN, y: NaN }
  await expect.element(x).toHaveValue('NaN')
  await enter(x, '1')
  expect(stats.aim.x).toBe(1)
})

test('dragging an axis changes that axis alone', async () => {
  const { stats } = await selectHero()
  const handle = page.elementLocator((await axis('aim.y')).element().previousElementSibling!)
  await userEvent.dragAndDrop(handle, await axis('aim'))
  expect(stats.aim.y).toBeLessThan(2)
  expect(stats.aim.x).toBe(1)
})

test('follows components as they come and go, edits resources, and deselects the dead', async () => {
  const { hero } = await selectHero()
  world.resource(Score).points = 4
  await expect.element(field('points')).toHaveValue('4.00')
  await enter(field('points'), '9')
  expect(world.resource(Score).points).toBe(9)
  world.remove(hero, Stats)
  await expect.element(section('my.Stats')).not.toBeInTheDocument()
  world.destroy(hero)
  await expect.element(section('Selected')).not.toBeInTheDocument()
})

test('pauses, steps, scales time and times each system, without rendering the game', async () => {
  const rendered = vi.fn()
  function Level() {
    rendered(useDebugControls({ gravity: 9 }))
    return (
      <Entity>
        <MeshRenderer shape="box" />
      </Entity>
    )
  }
  world.addSystem(() => {}, { name: 'think' })
  play(<Level />)
  await button('Pause').click()
  const { tick } = world
  const renders = rendered.mock.calls.length
  await button('Step').click()
  await button('Step').click()
  expect([world.paused, world.tick]).toEqual([true, tick + 2])
  await enter(field('time scale'), '0.5')
  await enter(field('time scale'), '-1')
  expect(world.timeScale).toBe(0.5)
  await button('Resume').click()
  await expect.poll(() => world.tick).toBeGreaterThan(tick + 2)
  await page.getByRole('button', { name: /^Timing/ }).click()
  for (const name of ['think', 'MeshRenderer', 'three.js render']) {
    await expect.element(page.getByRole('rowheader', { name })).toBeInTheDocument()
  }
  await expect.element(page.getByRole('button', { name: /^Inspector [1-9]\d* fps · 1 draw$/ })).toBeInTheDocument()
  expect(rendered).toHaveBeenCalledTimes(renders)
})

test('typing WASD moves nothing, and the view is edited in world space', async () => {
  play(
    <Entity>
      <Transform position={[10, 0, 0]} rotation={[0, Math.PI / 2, 0]} />
      <Entity name="eye">
        <FreeCamera pointerLock={false} />
      </Entity>
    </Entity>,
  )
  await expect.element(field('yaw')).toHaveValue('90.0')
  await expect.element(section('View')).toHaveTextContent('eye')
  const eye = world.find('eye')!
  await field('Search entities').click()
  await userEvent.keyboard('asd{w>}')
  await refreshed()
  await userEvent.keyboard('{/w}')
  expect(textOf(field('Search entities'))).toBe('asdw')
  expect(world.worldPosition(eye)).toEqual({ x: 10, y: 0, z: 0 })

  await enter(await axis('view/position.z'), '4')
  await enter(field('yaw'), '180')
  await enter(field('fov'), '40')
  await enter(field('fov'), '400')
  expect(world.worldPosition(eye)).toEqual({ x: expect.closeTo(10), y: 0, z: expect.closeTo(4) })
  expect(world.worldMatrix(eye)[10]).toBeCloseTo(-1)
  expect(world.get(eye, Camera).fov).toBe(40)

  await page.elementLocator(host.querySelector('canvas')!).click({ position: { x: 20, y: 20 } })
  await userEvent.keyboard('{w>}')
  await expect.poll(() => world.worldPosition(eye).z).toBeGreaterThan(4.01)
  await userEvent.keyboard('{/w}')
})

test('lists, scrolls and searches 100,000 entities with a handful of rows', async () => {
  const crowd = world.spawn()
  world.setName(crowd, 'crowd')
  let last = crowd
  for (let i = 0; i < 100_000; i++) last = world.spawnChild(crowd)
  world.setName(last, '<img src=x>')
  play()
  await row('crowd').click()
  await userEvent.keyboard('{ArrowRight}{End}')
  await expect.element(row('<img src=x>')).toHaveAttribute('aria-selected', 'true')
  await expect.element(row('<img src=x>')).toBeInViewport()
  expect(page.getByRole('treeitem').elements().length).toBeLessThan(10)
  expect(host.querySelector('img')).toBeNull()
  await field('Search entities').fill('#5000')
  await expect.element(page.getByText('1 found')).toBeInTheDocument()
  await row('#5000').click()
  await expect.element(section('Selected')).toHaveTextContent('#5000')
})

test('two games keep separate panels and controls, on the stage or in the HUD', async () => {
  const seen: Record<string, unknown> = {}
  function Tuned({ side }: { side: string }) {
    seen[side] = useDebugControls('Hero', { speed: 1, god: false })
    return <Inspector />
  }
  show(
    <>
      <Game world={world} dpr={0.1}>
        <Tuned side="left" />
      </Game>
      <Game dpr={0.1} hud={<Tuned side="right" />} />
    </>,
  )
  const panels = page.getByRole('complementary', { name: 'Inspector' })
  await expect.poll(() => panels.elements().length).toBe(2)
  await enter(panels.nth(0).getByRole('region', { name: 'Controls' }).getByRole('textbox'), '5')
  await panels.nth(1).getByText('god').click()
  await panels.nth(1).getByRole('button', { name: 'Pause' }).click()
  await expect.poll(() => seen).toEqual({ left: { speed: 5, god: false }, right: { speed: 1, god: true } })
  expect(world.paused).toBe(false)
  expect(document.querySelector('#leva__root')).toBeNull()
})

test('works beside a Canvas of your own, folds, and leaves nothing behind', async () => {
  const app = (inspector: ReactNode) => (
    <WorldProvider world={world}>
      {inspector}
      <Canvas dpr={0.1}>
        <Stage />
      </Canvas>
    </WorldProvider>
  )
  const started = vi.spyOn(window, 'setInterval')
  const cleared = vi.spyOn(window, 'clearInterval')
  show(app(<Inspector collapsed />))
  const bar = page.getByRole('button', { name: /^Inspector/ })
  await expect.element(bar).toHaveAttribute('aria-expanded', 'false')
  await bar.click()
  await expect.element(field('fov')).toHaveValue('75.0')
  await expect.element(field('fov')).toBeDisabled()

  show(app(null))
  const running = () => started.mock.results.filter(({ value }) => !cleared.mock.calls.flat().includes(value))
  expect(started).toHaveBeenCalled()
  await expect.poll(running).toEqual([])
  expect(host.querySelector('aside')).toBeNull()
  expect(internalsOf(world).loop.onLap).toBeUndefined()
})
