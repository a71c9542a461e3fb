import * as bitecs from 'bitecs'
import * as koota from 'koota'
import { createWorld, defineComponent, Transform, vec3 } from 'playset/core'

const ECS_CAPACITY = 262_144
const DT = 1 / 60

/** The same few operations in each library, each written the fastest way that its docs give. All store float64. */
export interface Ecs {
  /** Makes an entity with a position and, unless `speed` is 0, a velocity. */
  spawn(speed: number): number
  destroy(entity: number): void
  addVelocity(entity: number, speed: number): void
  removeVelocity(entity: number): void
  /** Moves everything that has both, through columns. */
  move(): void
  /** The sum of the positions of everything that moves. */
  checksum(): number
  /** Ends a frame: whatever the library defers is done, and its query is up to date. Gives the number that move. */
  settle(): number
}

export function playsetEcs(): Ecs {
  const Motion = defineComponent('Motion', { velocity: vec3() })
  const world = createWorld({ capacity: ECS_CAPACITY })
  const moving = world.query(Transform, Motion)
  // As a system in a real tick, so that all that a tick costs is counted.
  let isMoving = false
  world.addSystem(() => {
    if (!isMoving) return
    const { position } = moving.columns(Transform)
    const { velocity } = moving.columns(Motion)
    const { indices } = moving
    const { x, y, z } = position
    const { x: vx, y: vy, z: vz } = velocity
    for (let n = 0; n < indices.length; n++) {
      const i = indices[n]
      x[i] += vx[i] * DT
      y[i] += vy[i] * DT
      z[i] += vz[i] * DT
    }
  })
  const step = (move: boolean): void => {
    isMoving = move
    world.step()
  }
  return {
    spawn: (speed) => (speed ? world.spawn([Motion, { velocity: [speed, speed, speed] }]) : world.spawn()),
    destroy: (entity) => world.destroy(entity),
    addVelocity: (entity, speed) => world.add(entity, Motion, { velocity: [speed, speed, speed] }),
    removeVelocity: (entity) => world.remove(entity, Motion),
    move: () => step(true),
    checksum: () => sumAt(moving.columns(Transform).position, moving.indices),
    settle: () => (step(false), moving.indices.length),
  }
}

export function bitecsEcs(): Ecs {
  const column = (): Float64Array => new Float64Array(ECS_CAPACITY)
  const Position = { x: column(), y: column(), z: column() }
  const Velocity = { x: column(), y: column(), z: column() }
  const world = bitecs.createWorld()
  const moving = (): ArrayLike<number> => bitecs.query(world, [Position, Velocity])
  const addVelocity = (entity: number, speed: number): void => {
    bitecs.addComponent(world, entity, Velocity)
    Velocity.x[entity] = Velocity.y[entity] = Velocity.z[entity] = speed
  }
  moving()
  return {
    spawn(speed) {
      const entity = bitecs.addEntity(world)
      bitecs.addComponent(world, entity, Position)
      Position.x[entity] = Position.y[entity] = Position.z[entity] = 0
      if (speed) addVelocity(entity, speed)
      return entity
    },
    destroy: (entity) => bitecs.removeEntity(world, entity),
    addVelocity,
    removeVelocity: (entity) => bitecs.removeComponent(world, entity, Velocity),
    move() {
      const entities = moving()
      const { x, y, z } = Position
      const { x: vx, y: vy, z: vz } = Velocity
      for (let n = 0; n < entities.length; n++) {
        const i = entities[n]
        x[i] += vx[i] * DT
        y[i] += vy[i] * DT
        z[i] += vz[i] * DT
      }
    },
    checksum: () => sumAt(Position, moving()),
    settle: () => moving().length,
  }
}

export function kootaEcs(): Ecs {
  const Position = koota.trait({ x: 0, y: 0, z: 0 })
  const Velocity = koota.trait({ x: 0, y: 0, z: 0 })
  const world = koota.createWorld()
  const velocityOf = (speed: number): koota.ConfigurableTrait => Velocity({ x: speed, y: speed, z: speed })
  return {
    spawn: (speed) => (speed ? world.spawn(Position, velocityOf(speed)) : world.spawn(Position)),
    destroy: (entity) => (entity as koota.Entity).destroy(),
    addVelocity: (entity, speed) => (entity as koota.Entity).add(velocityOf(speed)),
    removeVelocity: (entity) => (entity as koota.Entity).remove(Velocity),
    move() {
      world.query(Position, Velocity).useStores(([{ x, y, z }, { x: vx, y: vy, z: vz }], entities) => {
        for (let n = 0; n < entities.length; n++) {
          const i = entities[n].id()
          x[i] += vx[i] * DT
          y[i] += vy[i] * DT
          z[i] += vz[i] * DT
        }
      })
    },
    checksum: () =>
      sumAt(
        koota.getStore(world, Position),
        Array.from(world.query(Position, Velocity), (entity) => entity.id()),
      ),
    settle: () => world.query(Position, Velocity).length,
  }
}

function sumAt({ x, y, z }: Record<'x' | 'y' | 'z', ArrayLike<number>>, indices: ArrayLike<number>): number {
  return Array.from(indices).reduce((sum, i) => sum + x[i] + y[i] + z[i], 0)
}
