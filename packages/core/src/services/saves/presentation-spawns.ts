import { componentOf } from '../../kernel/ecs/registry.js'
import type { ComponentEntry } from '../../kernel/ecs/definitions.js'
import { PRESENTATION_NAME, type Entity } from '../../kernel/ecs/entities.js'
import { Transform } from '../../kernel/scene/transform.js'
import type { WorldInternals } from '../../kernel/world/world.js'

/** When and as what a presentation-only entity was spawned. */
interface Spawn {
  entity: Entity
  /** `world.tick` during the tick that caused it. */
  tick: number
  /** The name of its first component, by which the same spawn is known when that tick runs again. */
  kind: string
  /** False for one from what follows a tick, such as `onDestroy` or an effect, which may not happen again. */
  isFromTick: boolean
}

const MAX_DESTROY_ROUNDS = 8

const keyOf = ({ tick, kind }: Spawn): string => `${tick} ${kind}`

function kindOf(entries: readonly ComponentEntry[]): string {
  for (let i = 0; i < entries.length; i++) {
    const { name } = componentOf(entries[i])
    if (name !== PRESENTATION_NAME && name !== Transform.name) return name
  }
  return ''
}

/**
 * No save holds a presentation-only entity, so a tick that runs again after a restore would spawn a second one. Those
 * of the ticks that a restore undoes are therefore destroyed, and a tick that runs again replaces what it spawned before.
 * Replacing, and not refusing, leaves the system a living entity.
 */
export class PresentationSpawns {
  /** By entity index. An entry is reused, and counts only while its entity is alive. */
  readonly #spawns: (Spawn | undefined)[] = []
  /** By tick and kind, oldest last: what the ticks since the restored one spawned when they last ran. */
  readonly #earlier = new Map<string, Entity[]>()
  /** What is to be destroyed once the tick has ended. */
  readonly #replaced: Entity[] = []
  #isAfterTick = false
  #isDestroying = false

  constructor(private readonly world: WorldInternals) {
    const tickEnded = (): void => {
      this.#isAfterTick = true
    }
    const betweenTicks = (): void => {
      this.#isAfterTick = false
      this.#destroyReplaced()
    }
    const restored = (): void => this.#noteRestore()
    world.observe({ tickEnded, betweenTicks, restored }, { name: 'playset/presentation-spawns', after: '*' })
  }

  note(entity: Entity, entries: readonly ComponentEntry[]): void {
    const { world } = this
    const index = world.entities.indexOf(entity)
    if (index < 0) return
    // An `onRemove` hook's debris: the entity did not really end, so that must not show.
    if (this.#isDestroying) this.#replaced.push(entity)
    if (this.#isDestroying || !(world.ticking || this.#isAfterTick)) return
    while (this.#spawns.length <= index) this.#spawns.push(undefined)
    const spawn = this.#spawns[index] ?? { entity, tick: 0, kind: '', isFromTick: false }
    this.#spawns[index] = spawn
    spawn.entity = entity
    spawn.tick = world.ticking ? world.tick : world.tick - 1
    spawn.kind = kindOf(entries)
    spawn.isFromTick = world.ticking
    if (this.#earlier.size === 0) return
    const key = keyOf(spawn)
    const earlier = this.#earlier.get(key)
    if (earlier) this.#replaced.push(earlier.pop()!)
    if (earlier?.length === 0) this.#earlier.delete(key)
  }

  /** Destroys what the ticks from this one on have spawned. */
  undoFrom(tick: number): void {
    for (const spawn of this.#spawnedFrom(tick)) if (spawn.isFromTick) this.#replaced.push(spawn.entity)
    this.#destroyReplaced()
  }

  #noteRestore(): void {
    const { tick, rerunning } = this.world
    // A rewind goes on to a later tick, and undoes only what came after that.
    if (!rerunning) this.undoFrom(tick)
    this.#earlier.clear()
    for (const spawn of this.#spawnedFrom(tick).sort((a, b) => a.entity - b.entity)) {
      const list = this.#earlier.get(keyOf(spawn))
      if (list) list.push(spawn.entity)
      else this.#earlier.set(keyOf(spawn), [spawn.entity])
    }
  }

  #spawnedFrom(tick: number): Spawn[] {
    return this.#spawns.filter(
      (spawn): spawn is Spawn => !!spawn && spawn.tick >= tick && this.world.isAlive(spawn.entity),
    )
  }

  #destroyReplaced(): void {
    const replaced = this.#replaced
    if (replaced.length === 0) return
    this.#isDestroying = true
    try {
      // A hook that always spawns a replacement must not hang the page.
      for (let round = 0; round < MAX_DESTROY_ROUNDS; round++)
        for (const entity of replaced.splice(0)) this.world.destroy(entity)
    } finally {
      replaced.length = 0
      this.#isDestroying = false
    }
  }
}
