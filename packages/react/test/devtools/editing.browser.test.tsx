import type { RootState } from '@react-three/fiber'
import {
  Camera,
  Camera2D,
  createWorld,
  DirectionalLight,
  Entity,
  FreeCamera,
  Game,
  Material,
  MeshRenderer,
  OrbitCamera,
  Transform,
  worldToScreen,
  type GameProps,
} from 'playset'
import { Inspector } from 'playset/devtools'
import { StrictMode, type ReactNode } from 'react'
import { EventDispatcher, Vector3, type Object3D } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { mountBox } from '../support/mount.js'

interface Spot {
  x: number
  y: number
}

const [WIDTH, HEIGHT] = [780, 580]
const button = (name: string) => page.getByRole('button', { name, exact: true })
const row = (name: string) => page.getByRole('treeitem').filter({ hasText: name })
const field = (name: string) => page.getByLabelText(name, { exact: true })
const frames = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))
const by = ({ x, y }: Spot, right: number, down: number): Spot => ({ x: x + right, y: y + down })

async function mount(scene: ReactNode, props: GameProps = {}) {
  const { box, render } = mountBox()
  box.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px; background: #345`
  const world = createWorld()
  onTestFinished(() => world.dispose())
  const state = await new Promise<RootState>((onCreated) =>
    render(
      <StrictMode>
        <Game
          world={world}
          dpr={0.25}
          gl={{ antialias: false }}
          frameloop="demand"
          hud={<Inspector editing />}
          {...{ onCreated, ...props }}
        >
          {scene}
        </Game>
      </StrictMode>,
    ),
  )
  await expect.element(button('Edit')).toBeVisible()
  const canvas = page.elementLocator(state.gl.domElement)
  const gizmo = () => {
    const group = state.scene.getObjectByName('playset/gizmo')
    return group?.visible ? group.getObjectByProperty('isTransformControls', true) : undefined
  }
  /** Where an entity is on the canvas. */
  const spotOf = (name: string): Spot => {
    const { x, y } = new Vector3().copy(world.worldPosition(world.find(name)!)).project(state.get().camera)
    return { x: ((x + 1) / 2) * WIDTH, y: ((1 - y) / 2) * HEIGHT }
  }
  return {
    world,
    state,
    spotOf,
    gizmo,
    click: (position: Spot) => canvas.click({ position }),
    drag: async (sourcePosition: Spot, targetPosition: Spot) => {
      await frames()
      await userEvent.dragAndDrop(canvas, canvas, { sourcePosition, targetPosition, steps: 3 })
      await frames()
    },
    select: async (name: string) => {
      await frames()
      await canvas.click({ position: spotOf(name) })
      await expect.element(row(name)).toHaveAttribute('aria-selected', 'true')
      await vi.waitUntil<Object3D | undefined>(gizmo, 30_000)
    },
  }
}

const eye = (controller: ReactNode) => (
  <Entity name="eye">
    <Transform position={[0, 0, 10]} />
    <Camera />
    {controller}
  </Entity>
)

const shelf = (
  <Entity name="shelf">
    <Transform position={[-3, 0, 0]} rotation={[0, 0, 1]} scale={[2, -1, 1.5]} />
    <Entity name="crate">
      <MeshRenderer color="tomato" />
    </Entity>
  </Entity>
)

test('a click selects, the gizmo moves as one step, and only other drags turn the camera', async () => {
  const { world, spotOf, select, drag, click, gizmo, state } = await mount(
    <>
      {eye(<OrbitCamera />)}
      {shelf}
    </>,
  )
  const [crate, camera] = [world.find('crate')!, world.find('eye')!]
  // As an app's own default controls, which it has switched off.
  const controls = Object.assign(new EventDispatcher(), { enabled: false })
  state.set({ controls })
  await select('crate')
  const start = spotOf('crate')
  await drag(by(start, 60, 0), by(start, 120, -30))
  expect(controls.enabled).toBe(false)
  expect(spotOf('crate').x).toBeCloseTo(start.x + 60, 0)
  expect(world.worldPosition(crate).y).toBeCloseTo(0)
  expect(world.worldPosition(camera).x).toBeCloseTo(0)
  await userEvent.keyboard('{Control>}z{/Control}')
  expect(world.worldPosition(crate).x).toBeCloseTo(-3)
  await expect.element(button('Undo')).toBeDisabled()

  // With a selection at rest, the view sleeps.
  await vi.waitUntil(async () => {
    const { frame } = state.gl.info.render
    await frames()
    return frame === state.gl.info.render.frame
  }, 30_000)

  await drag({ x: 40, y: 500 }, { x: 100, y: 500 })
  await expect.poll(() => Math.abs(world.worldPosition(camera).x)).toBeGreaterThan(1)
  await expect.element(row('crate')).toHaveAttribute('aria-selected', 'true')
  await click({ x: 40, y: 500 })
  await expect.poll(gizmo).toBeUndefined()
})

test('in a paused 2D game the gizmo scales, and turns with the pointer under a mirrored parent', async () => {
  const { world, spotOf, select, drag } = await mount(
    <>
      <Entity>
        <Camera2D />
      </Entity>
      <Entity>
        <Transform position={[-200, 50, 0]} scale={[40, -40, 40]} />
        <Entity name="crate">
          <MeshRenderer />
        </Entity>
      </Entity>
      <Inspector editing />
    </>,
    { hud: null },
  )
  world.paused = true
  const crate = world.find('crate')!
  await select('crate')
  const at = spotOf('crate')
  await userEvent.keyboard('3')
  await drag(by(at, 60, 0), by(at, 120, 0))
  expect(world.get(crate, Transform).scale.x).toBeCloseTo(2, 1)
  expect(world.get(crate, Transform).scale.y).toBe(1)
  await button('Rotate').click()
  await drag(by(at, 83, 0), by(at, 83, -30))
  const [x, y] = world.worldMatrix(crate)
  expect(Math.atan2(y, x)).toBeGreaterThan(0.3)
  expect(Math.atan2(y, x)).toBeLessThan(0.4)
})

test('clicks and editing keys reach the game only while Edit is off', async () => {
  const heard = new Set<string>()
  const { world, state, select, click } = await mount(
    <>
      {eye(<FreeCamera />)}
      {shelf}
      <Entity
        onUpdate={({ input }) => ['MouseLeft', 'Delete'].forEach((code) => input.pressed(code) && heard.add(code))}
      />
    </>,
  )
  const lock = vi.spyOn(state.gl.domElement, 'requestPointerLock').mockResolvedValue()
  await select('crate')
  await userEvent.keyboard('{Delete}')
  world.step()
  expect([world.find('crate'), heard.size, lock.mock.calls.length]).toEqual([undefined, 0, 0])
  await button('Undo').click()
  await button('Edit').click()
  await click({ x: 40, y: 500 })
  await userEvent.keyboard('{Delete}')
  world.step()
  expect([...heard]).toEqual(['MouseLeft', 'Delete'])
  expect(lock).toHaveBeenCalled()
  expect(world.find('crate')).toBeDefined()
  expect(state.scene.getObjectByName('playset/gizmo')).toBeUndefined()
})

test('the tree reparents, and the panel renames, duplicates, adds and removes', async () => {
  const { world } = await mount(
    <>
      {eye(null)}
      {shelf}
      <Entity name="lamp">
        <Transform position={[-1, 2, 0]} />
        <DirectionalLight />
      </Entity>
    </>,
  )
  const [lamp, rack] = [world.find('lamp')!, world.find('shelf')!]
  await userEvent.dragAndDrop(row('lamp'), row('shelf'), { steps: 3 })
  await expect.poll(() => world.parent(lamp)).toBe(rack)
  expect(world.worldPosition(lamp).y).toBeCloseTo(2)
  await userEvent.dragAndDrop(row('shelf'), row('lamp'), { steps: 3 })
  await expect.element(page.getByRole('alert')).toHaveTextContent('its own ancestor')

  await row('lamp').click()
  await field('name').fill('<b>sun</b>!')
  await userEvent.keyboard('{End}{Backspace}{Enter}')
  await row('<b>sun</b>').click()
  await userEvent.keyboard('{Control>}d{/Control}')
  await expect.element(row('<b>sun</b> 2')).toHaveAttribute('aria-selected', 'true')
  await button('Remove DirectionalLight').click()
  expect(world.query(DirectionalLight).entities).toEqual([lamp])

  await button('New').click()
  for (const name of ['MeshRenderer', 'Fog', 'SpotLight']) {
    await expect.element(page.getByRole('option', { name })).toBeInTheDocument()
    await field('Component to add').selectOptions(`playset/${name}`)
    await button('Add').click()
  }
  expect(world.has(world.find('entity')!, MeshRenderer)).toBe(true)
  await userEvent.keyboard(`{Control>}${'z'.repeat(8)}{/Control}`)
  expect([world.nameOf(lamp), world.parent(lamp), world.find('entity')]).toEqual(['lamp', undefined, undefined])
})

test('a slide is one step, and a typed value may leave the range', async () => {
  const { world } = await mount(
    <Entity name="ball">
      <MeshRenderer shape="sphere" />
      <Material type="standard" roughness={0} />
    </Entity>,
  )
  const material = world.get(world.find('ball')!, Material)
  await row('ball').click()
  await expect.element(field('roughness')).toBeInTheDocument()
  const slider = page.elementLocator(field('roughness').element().closest('[class*=hasRange]')!.firstElementChild!)
  await userEvent.dragAndDrop(slider, slider, {
    sourcePosition: { x: 15, y: 10 },
    targetPosition: { x: 70, y: 10 },
    steps: 4,
  })
  expect(material.roughness).toBeGreaterThan(0.5)
  await field('emissiveIntensity').fill('40')
  await userEvent.keyboard('{Enter}')
  expect(material.emissiveIntensity).toBe(40)
  await button('Undo').click()
  await button('Undo').click()
  expect([material.roughness, material.emissiveIntensity]).toEqual([0, 1])
})

test('on a split screen, the gizmo works in the viewport that was clicked last', async () => {
  const { world, click, drag, gizmo } = await mount(
    <>
      <Entity name="top">
        <Transform position={[2, 0, 10]} />
        <Camera viewport={{ height: '50%' }} />
      </Entity>
      <Entity name="bottom">
        <Transform position={[10, 0, 3]} rotation={[0, Math.PI / 2, 0]} />
        <Camera viewport={{ top: '50%' }} />
      </Entity>
      <Entity name="crate">
        <MeshRenderer />
      </Entity>
    </>,
  )
  const position = () => world.worldPosition(world.find('crate')!)
  const spotIn = (camera: string): Spot => worldToScreen(world, position(), { camera, pixels: true })
  await frames()
  await click(spotIn('top'))
  await vi.waitUntil<Object3D | undefined>(gizmo, 30_000)
  const first = spotIn('top')
  await drag(by(first, 30, 0), by(first, -20, 0))
  expect(spotIn('top').x).toBeCloseTo(first.x - 50, 0)

  // From the side, the Z axis points left.
  const { x } = position()
  await click(spotIn('bottom'))
  const second = spotIn('bottom')
  await drag(by(second, -30, 0), by(second, -70, 0))
  expect(spotIn('bottom').x).toBeCloseTo(second.x - 40, 0)
  expect(position()).toMatchObject({ x: expect.closeTo(x), y: expect.closeTo(0) })
})
