import {
  applyImpulse,
  Area,
  CharacterBody,
  Collider,
  CollisionEnter,
  CollisionExit,
  defineResource,
  KinematicBody,
  MeshRenderer,
  RigidBody,
  Transform,
  type Component,
  type Tick,
  type World,
} from 'playset/core'
import type { Scene } from './collision-runs.js'

/** `story` takes in every event, so that one too many or too few changes the hash for good. */
export const Heard = defineResource('Heard', { enters: 0, exits: 0, story: 0 })

export function listen(world: World): void {
  world.use(Collider, Area, CharacterBody, KinematicBody, RigidBody, Heard, MeshRenderer)
  for (const [event, count] of [
    [CollisionEnter, 'enters'],
    [CollisionExit, 'exits'],
  ] as const) {
    world.on(event, ({ entity, other, normal }) => {
      const heard = world.resource(Heard)
      heard[count]++
      heard.story = (heard.story * 31 + entity * 7 + other + normal.x + normal.y * 3) % 1e6
    })
  }
}

const simulated = (world: World, component: Component) => world.query(component).entities.filter((each) => each > 0)
const pick = <T>(world: World, list: readonly T[]): T => list[Math.floor(world.random() * list.length)]
const within = (world: World, reach: number): number => (world.random() * 2 - 1) * reach

/** A walled yard, crowded with every kind of body, which come, go and change. */
export function yard(is3D: boolean): Scene {
  const [box, ball] = is3D ? (['box', 'sphere'] as const) : (['rect', 'circle'] as const)
  const somewhere = (world: World) => [within(world, 5), 2 + within(world, 1.5), is3D ? within(world, 1) : 0]

  function spawnOne(world: World, kind: number): void {
    const pose = [Transform, { position: somewhere(world) }] as const
    const filter = {
      layer: pick(world, ['a', 'b', 'c']),
      mask: pick(world, [null, null, ['default', 'b'], ['c', 'default', 'a']]),
    }
    const small = [
      Collider,
      {
        ...pick(world, [
          { shape: box, size: 0.8 },
          { shape: ball, radius: 0.4 },
        ]),
        ...filter,
      },
    ] as const
    if (kind < 2) world.spawn(pose, small, CharacterBody)
    else if (kind === 2)
      world.spawn(
        pose,
        [Collider, { shape: box, size: [3, 0.3, 3], oneWay: !is3D && world.random() < 0.5 }],
        KinematicBody,
      )
    else if (kind === 3) world.spawn(pose, small, [Area, { swept: world.random() < 0.7 }])
    else if (kind === 4) world.spawn(pose, small)
    else if (kind === 5)
      world.spawnChild(world.spawn(pose, small, is3D ? RigidBody : Area), [Transform, { position: [0.6, 0, 0] }], small)
    else if (!is3D)
      world.spawn(pose, [
        Collider,
        {
          shape: 'polygon',
          points: [
            [-1, 0],
            [1, 0],
            [1, 0.7],
          ],
        },
      ])
    else if (kind === 6) world.spawn(pose, MeshRenderer, [Collider, { shape: 'hull' }], RigidBody)
    else world.spawn(pose, small, [RigidBody, { restitution: 0.3, blockedBy: pick(world, [null, ['default', 'a']]) }])
  }

  function meddle(world: World): void {
    const entity = pick(
      world,
      world.query(Collider).entities.filter((each) => each > 3),
    )
    const choice = Math.floor(world.random() * 24)
    if (choice < 2 || !entity) spawnOne(world, Math.floor(world.random() * 9))
    else if (choice === 2) world.destroy(entity)
    else if (choice === 3) world.destroyLater(entity)
    else if (choice === 4) world.teleport(entity, somewhere(world))
    else if (choice < 8) world.get(entity, Transform).position.x += within(world, 1)
    else if (choice === 8) world.set(entity, Collider, { layer: pick(world, ['c', 'b', 'a']) })
    else if (choice === 9) world.get(entity, Transform).scale.x = 1 + within(world, 0.3)
    else if (world.has(entity, Area)) world.get(entity, Area).swept = world.random() < 0.7
    else if (choice < 14 && world.has(entity, RigidBody))
      applyImpulse(world, entity, [within(world, 2), 2, 0], somewhere(world))
    else if (choice === 14 && world.has(entity, RigidBody)) world.get(entity, RigidBody).mass = 2 + within(world, 1)
    else if (choice === 15 && world.has(entity, CharacterBody)) world.get(entity, CharacterBody).dropThrough = true
  }

  function play({ world, dt }: Tick): void {
    for (const entity of simulated(world, CharacterBody)) {
      const { velocity, onFloor } = world.get(entity, CharacterBody)
      velocity.y = onFloor && world.random() < 0.05 ? 9 : velocity.y - 30 * dt
      if (world.random() < 0.1) velocity.x = within(world, 8)
    }
    for (const entity of simulated(world, KinematicBody)) {
      if ((world.tick + entity) % 20 > 15) continue
      const { position, rotation } = world.get(entity, Transform)
      position.x += (world.tick + entity * 9) % 60 < 30 ? 0.06 : -0.06
      if (entity % 2 === 0) rotation.z += 0.01
    }
    for (const entity of simulated(world, Area)) {
      if (entity % 3 > 0 && world.random() < 0.3) world.set(entity, Transform, { position: somewhere(world) })
    }
    meddle(world)
  }

  return {
    use(world) {
      listen(world)
      world.addSystem(play)
    },
    build(world) {
      world.spawn([Transform, { position: [0, -0.5, 0] }], [Collider, { shape: box, size: [40, 1, 40] }])
      for (const x of [-7, 7])
        world.spawn([Transform, { position: [x, 5, 0] }], [Collider, { shape: box, size: [1, 10, 40] }])
      for (let i = 0; i < 27; i++) spawnOne(world, i % 9)
    },
    meddle,
  }
}
