import { Entity, Material, type PlaysetError, Transform } from 'playset'
import { defineComponent, type World } from 'playset/core'
import {
  addObjectBounds,
  boundsOf,
  InstancedModel,
  Instancer,
  pickAt,
  withDrawer,
  type Drawer,
  type View,
} from 'playset/extend'
import { Box3, BoxGeometry, BufferGeometry, InstancedMesh, Line, Mesh, MeshBasicMaterial, Vector3 } from 'three'
import { describe, expect, test, vi } from 'vitest'
import { start } from '../save/start.js'
import { createView, newWorld } from '../support/headless-view.js'

const Marker = defineComponent('Marker', { size: 1, kind: 'box' })

test('a drawer needs only dispose, and gets the world, the scene and the camera', async () => {
  const views: View[] = []
  const dispose = vi.fn()
  const Tag = withDrawer(Marker, (view) => (views.push(view), { dispose }))
  const game = await start(
    <>
      <Entity>
        <Tag size={2} />
      </Entity>
      <Entity>
        <Tag />
      </Entity>
    </>,
  )
  await game.step()
  expect(views).toMatchObject([{ scene: { isScene: true }, camera: { isCamera: true } }])
  expect(views[0].world).toBe(game.world)
  await game.unmount()
  expect(dispose).toHaveBeenCalledOnce()
})

test('drawers run stage by stage in their order, and those of one function are one', () => {
  const { world, view } = createView()
  const log: string[] = []
  const logging = (name: string, order: number) => (): Drawer => ({
    order,
    control: () => log.push(`${name} control`),
    draw: () => log.push(`${name} draw`),
    finish: () => log.push(`${name} finish`),
    dispose() {},
  })
  const shared = logging('late', 1)
  world.use(withDrawer(defineComponent('A'), shared), withDrawer(defineComponent('B'), shared))
  world.use(withDrawer(defineComponent('C'), logging('early', -1)))
  view.update(0)
  expect(log).toEqual(['early control', 'late control', 'early draw', 'late draw', 'early finish', 'late finish'])
})

test("a hot reload replaces a component's drawer", () => {
  const { world, view } = createView()
  const [old, next] = [0, 1].map(() => ({ draw: vi.fn(), dispose: vi.fn() }))
  for (const drawer of [old, next]) {
    world.use(withDrawer(defineComponent('Reloaded'), () => drawer))
    view.update(0)
  }
  expect([old.draw, old.dispose, next.draw, next.dispose].map(({ mock }) => mock.calls.length)).toEqual([1, 1, 1, 0])
})

test('a drawer that throws pauses the game, is named once, and leaves the others drawing', () => {
  const errors: PlaysetError[] = []
  const { world, view } = createView(newWorld({ onError: (error) => errors.push(error) }))
  const broken = vi.fn().mockImplementationOnce(() => JSON.parse('{'))
  const sound = vi.fn()
  world.use(withDrawer(defineComponent('Broken'), () => ({ draw: broken, dispose() {} })))
  world.use(withDrawer(defineComponent('Sound'), () => ({ draw: sound, dispose() {} })))
  for (let i = 0; i < 3; i++) view.update(0)
  expect([errors.map(({ system }) => system), world.paused]).toEqual([['Broken draw'], true])
  expect([broken.mock.calls.length, sound.mock.calls.length]).toEqual([1, 3])
  world.paused = false
  view.update(0)
  expect(broken).toHaveBeenCalledTimes(2)
})

test('what is no component, no function or no drawer is refused with the fix', () => {
  const errors: PlaysetError[] = []
  const { world, view } = createView(newWorld({ onError: (error) => errors.push(error) }))
  expect(() => withDrawer(Marker, { dispose() {} } as never)).toThrow(/withDrawer\(Footprints, \(view\) => drawer\)/)
  world.use(withDrawer(Marker, () => undefined as never))
  view.update(0)
  expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining('The drawer of Marker has no dispose')])
})

test('a drawer of plain three.js objects is picked and framed', () => {
  const { world, view } = createView()
  const mesh = new Mesh(new BoxGeometry(), new MeshBasicMaterial())
  mesh.userData.part = 'lid'
  const Tag = withDrawer(Marker, () => {
    view.root.add(mesh)
    return {
      pick: (ray) => ray.intersect(mesh, entity),
      bounds: (box, includes) => includes(entity) && addObjectBounds(box, mesh, view),
      dispose() {},
    }
  })
  const entity: number = world.spawn(Tag)
  view.update(0)
  expect(pickAt(view, 0, 0)).toMatchObject({ entity, part: 'lid', distance: expect.closeTo(3.5) })
  expect(pickAt(view, 0.9, 0)).toBeUndefined()
  const box = new Box3()
  expect([boundsOf(view, world.spawn(), box), boundsOf(view, entity, box), box.max.x]).toEqual([false, true, 0.5])
})

test('a line is picked within a hundredth of the view, however far away it is', () => {
  for (const z of [0, -40]) {
    const { world, view } = createView()
    const line = new Line(new BufferGeometry().setFromPoints([new Vector3(-1, 0, z), new Vector3(1, 0, z)]))
    const entity: number = world.spawn(
      withDrawer(Marker, () => ({ pick: (ray) => ray.intersect(line, entity), dispose() {} })),
    )
    view.update(0)
    expect([0, 0.018, 0.022].map((y) => pickAt(view, 0, y)?.entity)).toEqual([entity, entity, undefined])
  }
})

describe('an Instancer', () => {
  function setUp() {
    const { world, view } = createView()
    const freed: string[] = []
    const Tag = withDrawer(Marker, () => {
      const store = world.store(Marker)
      const changes = world.changes(Marker)
      const instancer = new Instancer(view, {
        create(kind) {
          const geometry = new BoxGeometry()
          geometry.addEventListener('dispose', () => freed.push(kind))
          return new InstancedModel({
            parts: [{ geometry, material: new MeshBasicMaterial() }],
            attributes: { size: 1 },
          })
        },
        describe: (index, batch) => batch.setAttribute(index, 'size', [store.columns.size[index]]),
      })
      return {
        draw() {
          for (const index of changes.take())
            instancer.set(index, store.has(index) ? store.columns.kind[index] : undefined)
          instancer.update()
        },
        pick: (ray) => instancer.pick(ray),
        dispose: () => instancer.dispose(),
      }
    })
    /** Each batch as the "x:size" of its instances. */
    const drawn = () => {
      view.update(0)
      const meshes = view.root.children.filter(
        (child) => child instanceof InstancedMesh && child.visible,
      ) as InstancedMesh[]
      const listed = ({ count, instanceMatrix, geometry }: InstancedMesh) =>
        Array.from(
          { length: count },
          (_, i) => `${instanceMatrix.array[i * 16 + 12]}:${geometry.attributes.size.array[i]}`,
        )
      return meshes.map((mesh) => listed(mesh).sort().join(' ')).sort()
    }
    const spawn = (x: number, values: { size?: number; kind?: string } = {}) =>
      (world as World).spawn([Tag, values], [Transform, { position: [x, 0, 0] }])
    return { world, view, freed, drawn, spawn }
  }

  test('it batches by key, and follows poses, attributes and Materials by itself', () => {
    const { world, view, drawn, spawn } = setUp()
    const [a, b] = [spawn(0), spawn(2, { size: 5 }), spawn(4, { kind: 'crate' })]
    expect(drawn()).toEqual(['0:1 2:5', '4:1'])
    world.get(b, Transform).position.x = 3
    world.get(a, Marker).size = 7
    expect(drawn()).toEqual(['0:7 3:5', '4:1'])
    world.add(a, Material, { color: 'red' })
    expect(drawn()).toEqual(['0:7', '3:5', '4:1'])
    expect(pickAt(view, 0, 0)?.entity).toBe(a)
    world.remove(a, Material)
    expect(drawn()).toEqual(['0:7 3:5', '4:1'])
  })

  describe('a late model', () => {
    const box = () => [{ geometry: new BoxGeometry(), material: new MeshBasicMaterial() }]

    /** Draws a plain, a restyled and a mirrored entity as one model. */
    function show(model: InstancedModel) {
      const { world, view } = createView()
      const Tag = withDrawer(Marker, () => {
        const changes = world.changes(Marker)
        const instancer = new Instancer(view, { create: () => model })
        return {
          draw() {
            for (const index of changes.take()) instancer.set(index, 'late')
            instancer.update()
          },
          dispose: () => instancer.dispose(),
        }
      })
      world.spawn(Tag)
      world.spawn(Tag, [Material, { color: 'red' }])
      world.spawn(Tag, [Transform, { scale: [-1, 1, 1] }])
      const counts = () => {
        view.update(0)
        return view.root.children.flatMap((child) => (child instanceof InstancedMesh ? child.count : []))
      }
      return { world, view, counts }
    }

    test('is drawn from an update that does not call super', () => {
      class Late extends InstancedModel {
        override update(): void {
          if (!this.model) this.setModel(box())
        }
      }
      expect(show(new Late()).counts()).toEqual([1, 1, 1])
    })

    test('wakes the host when it is set between frames, and is freed if it comes too late', () => {
      const model = new InstancedModel()
      const { world, view, counts } = show(model)
      expect(counts()).toEqual([])
      const wake = vi.spyOn(world, 'wake')
      model.setModel(box())
      expect(wake).toHaveBeenCalledOnce()
      expect(counts()).toEqual([1, 1, 1])

      view.dispose()
      const [part] = box()
      const dispose = vi.spyOn(part.geometry, 'dispose')
      model.setModel([part])
      expect([dispose.mock.calls.length, view.root.children]).toEqual([1, []])
    })
  })

  test('it frees a model after its last entity, but not where another takes it in the same frame', () => {
    const { world, view, freed, drawn, spawn } = setUp()
    const [a, b] = [spawn(0), spawn(2, { kind: 'crate' })]
    drawn()
    world.get(a, Marker).kind = 'crate'
    world.get(b, Marker).kind = 'box'
    expect([drawn(), freed]).toEqual([['0:1', '2:1'], []])
    world.destroy(a)
    expect([drawn(), freed]).toEqual([['2:1'], ['crate']])
    view.dispose()
    expect(freed).toEqual(['crate', 'box'])
  })
})

test('a first pointer handler holds no tick', async () => {
  const game = await start(<Entity />)
  const held: boolean[] = []
  game.world.observe({ woke: () => held.push(game.world.held) })
  await game.rerender(<Entity onClick={() => {}} />)
  expect([held.includes(true), held.length > 0, game.world.assets.total]).toEqual([false, true, 0])
})
