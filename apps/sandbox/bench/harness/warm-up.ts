import { createWorld, defineComponent, f32, Transform, vec3, type System } from 'playset/core'

const KINDS = 30

/** Runs many kinds of component and system first, so that shared code is as megamorphic as in a real game. */
export function warmSharedCode(): void {
  const world = createWorld({ capacity: 4096 })
  const kinds = Array.from({ length: KINDS }, (_, n) =>
    defineComponent(`Warm${n}`, { [`own${n}`]: n, amount: 1, drag: f32(1), push: vec3(1), on: true }),
  )
  for (const [n, Kind] of kinds.entries()) {
    const systems: System[] = [
      () => world.query(Transform, Kind).each((_, transform, kind) => (transform.position.x += kind.push.x)),
      () => world.query(Kind).each((_, kind) => (kind.amount *= kind.drag)),
      () => world.query(Kind, Transform).each((_, kind, transform) => (transform.rotation.y += kind.amount)),
      () => world.query(Kind).entities.forEach((entity) => (world.get(entity, Kind).on = world.random() < 0.5)),
      () => world.query(Kind).indices.forEach((index) => world.query(Kind).columns(Kind).drag[index]++),
      () => world.destroy(world.spawn([Kind, { amount: n }])),
    ]
    world.addSystem(systems[n % systems.length])
    for (let i = 0; i < 50; i++) world.spawn(Kind)
  }
  world.step(200)
  world.dispose()
}
