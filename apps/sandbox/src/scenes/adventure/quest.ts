import { distanceTo, type Entity, type World } from 'playset'
import { SavePoint } from '../../game-shell/flow.js'
import { cartOf, Guard, Hero, heroOf, PickUp, Quest, type Stage } from './state.js'

/** Each stage begins with an autosave. */
export function beginStage(world: World, stage: Stage): void {
  world.resource(Quest).stage = stage
  world.emit(SavePoint, {})
}

export const isBesideCart = (world: World): boolean => distanceTo(world, heroOf(world), cartOf(world)) < 3

export interface Goal {
  readonly text: string
  readonly entity: Entity | undefined
}

/** What the player is to do next, and where. */
export function goalOf(world: World): Goal {
  switch (world.resource(Quest).stage) {
    case 'key': {
      const key = world.find('Key')
      if (key && world.has(key, PickUp)) return { text: 'Pick up the key', entity: key }
      const sentry = world.query(Guard).entities.find((guard) => world.get(guard, Guard).hasKey)
      return { text: 'Cross the bridge, and win the key from the sentry', entity: sentry }
    }
    case 'door':
      return { text: 'Unlock the door of the keep', entity: world.find('Doorstep') }
    case 'stone':
      return { text: 'Take the Sunstone from the terrace', entity: world.find('Sunstone') }
    case 'escape':
      if (world.get(heroOf(world), Hero).doing !== 'driving')
        return { text: 'Run for the cart!', entity: cartOf(world) }
      return { text: 'Jump the gap at full speed, and reach the stone circle', entity: world.find('Circle') }
  }
}
