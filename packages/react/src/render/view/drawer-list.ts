import { PlaysetError } from '#core'
import { internalsOf } from '#core/kernel/world/world.js'
import type { CreateDrawer, Drawer } from './drawer.js'
import type { Frame } from './frames.js'
import type { View } from './view.js'

/** The methods of a drawer that a frame calls. */
export type Stage = 'control' | 'followPoses' | 'draw' | 'finish' | 'cleanUp'

export interface DrawerEntry {
  /** For errors and the inspector's timings. */
  readonly name: string
  readonly create: CreateDrawer
  readonly drawer: Drawer
  /** The last call of `run` in which it had its turn. */
  lastTurn: number
  /** It threw, and rests until the game is unpaused. */
  hasFailed: boolean
}

/** The drawers of one view. */
export class DrawerList {
  /** By `order`, then as they were started. */
  readonly entries: DrawerEntry[] = []
  /** What draws each component, by the component's name. */
  readonly #creators = new Map<string, CreateDrawer>()
  #turns = 0

  constructor(private readonly view: View) {}

  find<Kind extends Drawer>(create: CreateDrawer<Kind>): Kind | undefined {
    const { entries } = this
    for (let i = 0; i < entries.length; i++) if (entries[i].create === create) return entries[i].drawer as Kind
    return undefined
  }

  start<Kind extends Drawer>(create: CreateDrawer<Kind>, name: string): Kind {
    const known = this.find(create)
    if (known) return known
    const drawer = create(this.view)
    if (typeof drawer?.dispose !== 'function') {
      const fix = 'Return an object with at least dispose(), as in withDrawer(Component, (view) => ({ dispose() {} })).'
      throw new PlaysetError('INVALID_DEFINITION', `The drawer of ${name} has no dispose method. ${fix}`)
    }
    const before = this.entries.findLastIndex((other) => (other.drawer.order ?? 0) <= (drawer.order ?? 0))
    this.entries.splice(before + 1, 0, { name, create, drawer, lastTurn: 0, hasFailed: false })
    return drawer
  }

  /** Disposes of the drawer that `create` made, if it is there. */
  stop(create: CreateDrawer): void {
    const at = this.entries.findIndex((entry) => entry.create === create)
    if (at >= 0) this.entries.splice(at, 1)[0].drawer.dispose()
  }

  /** Starts a component's drawer. After a hot reload, it takes the place of the earlier version's. */
  startFor(componentName: string, create: CreateDrawer): void {
    const earlier = this.#creators.get(componentName)
    this.#creators.set(componentName, create)
    const isOutdated = earlier && ![...this.#creators.values()].includes(earlier)

    const { files } = internalsOf(this.view.world)
    const wasDrawing = files.isDrawing
    files.isDrawing = true
    try {
      if (isOutdated) this.stop(earlier)
      this.start(create, componentName)
    } catch (thrown) {
      this.view.world.fail(thrown, `${componentName} drawer`)
    } finally {
      files.isDrawing = wasDrawing
    }
  }

  /** Calls one method of each drawer that has it. A drawer may start another meanwhile. */
  run(stage: Stage, frame: Frame, afterEach?: (name: string) => void): void {
    const { entries } = this
    const { world } = this.view
    const { files } = internalsOf(world)
    const turn = ++this.#turns
    const wasDrawing = files.isDrawing
    files.isDrawing = true
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i]
      if (entry.lastTurn === turn || (entry.hasFailed && world.paused)) continue
      entry.lastTurn = turn
      entry.hasFailed = false
      try {
        entry.drawer[stage]?.(frame)
      } catch (thrown) {
        entry.hasFailed = true
        world.fail(thrown, `${entry.name} ${stage}`)
      }
      afterEach?.(entry.name)
    }
    files.isDrawing = wasDrawing
  }

  dispose(): void {
    for (const { drawer } of this.entries) drawer.dispose()
    this.entries.length = 0
  }
}
