import fc from 'fast-check'
import { MeshRenderer, Transform, type Entity } from 'playset'
import { Color, Matrix4, Quaternion, Sphere, Vector3, type BufferAttribute, type InstancedMesh } from 'three'
import { expect, test } from 'vitest'
import { Hidden } from '../../src/render/view/hidden.js'
import type { View } from '../../src/render/view/view.js'
import { createView, newWorld } from '../support/headless-view.js'

/** Copies buffers as three does: whole at first, then only the update ranges. */
class Gpu {
  floatsSent = 0
  readonly #buffers = new WeakMap<BufferAttribute, { version: number; array: Float32Array }>()

  upload(attribute: BufferAttribute) {
    const { version, updateRanges } = attribute
    const array = attribute.array as Float32Array
    const buffer = this.#buffers.get(attribute) ?? { version, array: array.slice() }
    this.#buffers.set(attribute, buffer)
    if (buffer.version === version) return buffer.array
    buffer.version = version
    for (const { start, count } of updateRanges.length > 0 ? updateRanges : [{ start: 0, count: array.length }]) {
      buffer.array.set(array.subarray(start, start + count), start)
      this.floatsSent += count
    }
    attribute.clearUpdateRanges()
    return buffer.array
  }

  draw(view: View) {
    const meshes = view.root.children.filter((child): child is InstancedMesh => 'isInstancedMesh' in child)
    return meshes
      .filter((mesh) => mesh.visible)
      .flatMap((mesh) => {
        const [matrices, colors] = [this.upload(mesh.instanceMatrix), this.upload(mesh.instanceColor!)]
        this.upload(mesh.geometry.attributes.instanceShift as BufferAttribute)
        this.upload(mesh.geometry.attributes.instanceEarlierTurn as BufferAttribute)
        const turns = this.upload(mesh.geometry.attributes.instanceTurn as BufferAttribute)
        const slots = Array.from({ length: mesh.count }, (_, slot) => slot)
        return slots
          .filter((slot) => matrices[slot * 16 + 15] !== 0)
          .map((slot) => {
            const local = new Matrix4().fromArray(matrices, slot * 16)
            const origin = new Vector3().setFromMatrixPosition(local)
            local
              .premultiply(new Matrix4().makeRotationFromQuaternion(new Quaternion().fromArray(turns, slot * 4)))
              .setPosition(origin)
            const reach = mesh.geometry.boundingSphere!.clone().applyMatrix4(local)
            const bounds = new Sphere(mesh.boundingSphere!.center, mesh.boundingSphere!.radius * 1.001)
            return {
              color: new Color().fromArray(colors, slot * 3).getHex(),
              geometry: mesh.geometry.type,
              matrix: local.clone().premultiply(mesh.matrixWorld).elements,
              isSound:
                local.determinant() > 0 && bounds.center.distanceTo(reach.center) + reach.radius <= bounds.radius,
            }
          })
      })
  }
}

const KINDS = ['spawn', 'crowd', 'destroy', 'move', 'columns', 'turn', 'scale', 'reparent', 'recolour'] as const
const MORE_KINDS = ['reshape', 'visible', 'hide', 'toggle', 'teleport'] as const
const change = fc.record({
  kind: fc.constantFrom(...KINDS, ...MORE_KINDS),
  a: fc.nat(999),
  b: fc.nat(999),
  inTick: fc.boolean(),
})
const frames = fc.array(fc.record({ changes: fc.array(change, { maxLength: 8 }), isCulled: fc.boolean() }), {
  maxLength: 25,
  size: 'max',
})

test('what is uploaded equals a naive recomputation after any changes', () => {
  fc.assert(
    fc.property(frames, (script) => {
      const { world, view } = createView(newWorld({ capacity: 8192 }))
      const gpu = new Gpu()
      let entities: Entity[] = []
      // Each colour is used once, so it tells which entity an instance is.
      let colors = 0
      const newColor = () => `#${(0x404040 + ++colors).toString(16)}`
      const spawn = (n: number) =>
        entities.push(world.spawn([MeshRenderer, { color: newColor() }], [Transform, { position: [n % 7, n % 5, 1] }]))
      const isUnder = (entity: Entity | undefined, matches: (above: Entity) => boolean): boolean =>
        entity !== undefined && (matches(entity) || isUnder(world.parent(entity), matches))

      function apply({ kind, a, b }: { kind: string; a: number; b: number }) {
        entities = entities.filter((entity) => world.isAlive(entity))
        if (kind === 'crowd') for (let n = 0; n < b % 150; n++) spawn(n)
        if (kind === 'spawn' || entities.length === 0) spawn(a)
        const [entity, other] = [entities[a % entities.length], entities[b % entities.length]]
        const transform = world.get(entity, Transform)
        const mesh = world.tryGet(entity, MeshRenderer)
        if (kind === 'destroy') world.destroy(entity)
        if (kind === 'move') transform.position.x = b - 500
        if (kind === 'teleport') world.teleport(entity, [1, b, 2])
        if (kind === 'turn') transform.rotation.y += b / 100
        if (kind === 'scale') transform.scale = { x: b % 2 ? -1 : 2, y: 1, z: b % 3 ? 0.5 : -1 }
        if (kind === 'reparent') world.reparent(entity, isUnder(other, (above) => above === entity) ? null : other)
        if (kind === 'recolour' && mesh) mesh.color = newColor()
        if (kind === 'reshape' && mesh) mesh.shape = mesh.shape === 'box' ? 'cone' : 'box'
        if (kind === 'visible' && mesh) mesh.visible = !mesh.visible
        if (kind === 'hide') world[world.has(entity, Hidden) ? 'remove' : 'add'](entity, Hidden)
        if (kind === 'toggle' && mesh) world.remove(entity, MeshRenderer)
        if (kind === 'toggle' && !mesh) world.add(entity, MeshRenderer, { color: newColor() })
        if (kind === 'columns') {
          const query = world.query(Transform, MeshRenderer)
          const { position, rotation } = query.columns(Transform)
          for (let n = a % 5; n < query.count; n += 1 + (b % 9))
            (b % 2 ? position.z : rotation.x)[query.indices[n]] += 1
        }
      }

      for (const { changes, isCulled } of script) {
        changes.filter(({ inTick }) => !inTick).forEach(apply)
        const inTick = changes.filter((each) => each.inTick)
        const stop = world.addSystem(() => inTick.forEach(apply))
        // Stepping by hand shows the last tick whole.
        world.step(Math.min(1, inTick.length))
        stop()
        view.update(0)
        if (isCulled) continue

        const drawn = gpu.draw(view)
        const byColor = new Map(drawn.map((instance) => [instance.color, instance]))
        const expected = entities.filter(
          (entity) =>
            world.tryGet(entity, MeshRenderer)?.visible && !isUnder(entity, (above) => world.has(above, Hidden)),
        )
        expect(drawn.length).toBe(expected.length)
        const wrong = expected.filter((entity) => {
          const { color, shape } = world.get(entity, MeshRenderer)
          const instance = byColor.get(new Color(color).getHex())
          const isClose = (value: number, i: number) =>
            Math.abs(value - instance!.matrix[i]) < 1e-4 * (1 + Math.abs(value))
          const isShape = instance?.geometry.toLowerCase().startsWith(shape)
          return !(instance?.isSound && isShape && world.worldMatrix(entity).every(isClose))
        })
        expect(wrong).toEqual([])
      }
    }),
    { seed: 7, numRuns: 60 },
  )
})

test('a frame uploads what moves and nothing for what rests', () => {
  const { world, view } = createView()
  const gpu = new Gpu()
  const entities = Array.from({ length: 2000 }, () => world.spawn(MeshRenderer))
  const movers = entities.filter((_, n) => n % 200 === 199)
  const stop = world.addSystem(() => movers.forEach((entity) => (world.get(entity, Transform).position.x += 1)))
  const floatsAfter = (frameCount: number) => {
    for (let i = 0; i < frameCount; i++) {
      gpu.floatsSent = 0
      view.update(1 / 60)
      gpu.draw(view)
    }
    return gpu.floatsSent
  }
  expect(floatsAfter(4)).toBe(movers.length * (16 + 4))
  stop()
  expect(floatsAfter(3)).toBe(0)
})

test('a frame between two ticks uploads nothing, however much moves', () => {
  const { world, view } = createView(newWorld({ tickRate: 10 }))
  const gpu = new Gpu()
  const parents = Array.from({ length: 200 }, () => world.spawn(MeshRenderer))
  for (const parent of parents) world.spawnChild(parent, MeshRenderer, [Transform, { position: [1, 0, 0] }])
  world.addSystem(() =>
    world.query(Transform).each((_, { position, rotation }) => void ((position.x += 1), (rotation.y += 0.05))),
  )
  const sent = [0.15, 0.1, 0.02, 0.02, 0.02].map((seconds) => {
    gpu.floatsSent = 0
    view.update(seconds)
    gpu.draw(view)
    return gpu.floatsSent
  })
  expect(sent.slice(2)).toEqual([0, 0, 400 * 24])
})
