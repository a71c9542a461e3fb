import type { EntityWorld } from './entity-world.js'

/** Follows a world from outside the simulation, as drawing and React do. */
export interface WorldObserver {
  tickWillStart?(): void
  /** The tick's changes are collected, and nothing else has been written yet. */
  tickEnded?(): void
  /** After every observer's `tickEnded`. May write to the world. */
  betweenTicks?(): void
  /** Something changed between ticks. Called for the first of a run of changes, perhaps in the middle of it. */
  woke?(): void
}

/** Gives a function that stops the observer. */
export function observe(world: EntityWorld, observer: WorldObserver): () => void {
  world.observers = [...world.observers, observer]
  return () => void (world.observers = world.observers.filter((other) => other !== observer))
}
