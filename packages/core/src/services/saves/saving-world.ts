import type { ComponentEntry } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { RestoreReport } from '../../kernel/world/restore-report.js'
import type { World } from '../../kernel/world/world-api.js'
import { WorldInternals } from '../../kernel/world/world.js'
import { CameraPoses } from './camera-poses.js'
import { watchForCameras } from './camera-writes.js'
import { PresentationSpawns } from './presentation-spawns.js'
import { Saver } from './saver.js'

/** A whole world: the kernel, which knows nothing of saves, and the saver. */
export class SavingWorld extends WorldInternals {
  readonly saver: Saver = new Saver(this)
  readonly presentationSpawns: PresentationSpawns = new PresentationSpawns(this)

  constructor(...given: ConstructorParameters<typeof WorldInternals>) {
    super(...given)
    watchForCameras(this)
  }

  override create(
    parent: Entity,
    entries: readonly ComponentEntry[],
    scope: number,
    prepare?: (made: Entity) => void,
  ): Entity {
    const entity = super.create(parent, entries, scope, prepare)
    // One with `prepare` is an `<Entity>`, which follows a restore by itself.
    if (entity < 0 && !prepare) this.presentationSpawns.note(entity, entries)
    return entity
  }

  override hold(load: Promise<unknown>, description?: string): void {
    this.tryService(CameraPoses)?.hideAfterFrame()
    super.hold(load, description)
  }

  snapshot(): Uint8Array {
    return this.saver.snapshot()
  }

  restore(bytes: Uint8Array | ArrayBuffer): RestoreReport {
    return this.saver.restore(bytes)
  }

  hash(): string {
    return this.saver.hash()
  }
}

export function saverOf(world: World): Saver {
  return (world as SavingWorld).saver
}

export function presentationSpawnsOf(world: World): PresentationSpawns {
  return (world as SavingWorld).presentationSpawns
}
