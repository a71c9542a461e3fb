// What saves need of the JSX that declares a world's entities. The React package implements it.

import type { Entity } from '../../kernel/ecs/entities.js'
import type { AnyValues } from '../../kernel/ecs/schema.js'
import type { Store } from '../../kernel/ecs/store.js'
import type { DeclaredNode } from './declared-tree.js'

/** What the JSX says of one entity. It leaves out what React state has changed since the mount, which is play's doing. */
export interface Declaration {
  readonly name: string | undefined
  readonly groups: readonly string[]
  /** The props of each tag that fit their fields. A ref is still a ref. */
  readonly tags: ReadonlyMap<Store, AnyValues>
}

/** A mounted `<Entity>`, or an entity that `<Each>` presents. */
export interface Declared {
  readonly entity: Entity
  index: number
  /** For `<Each>`: the components that its tags added. */
  readonly lent: Set<Store> | undefined
  declaration(): Declaration
}

export interface MountedNode extends DeclaredNode {
  readonly handle: Declared
}

/** The simulated `<Entity>`s and the `<Scene>`s that are mounted. It is the same object until they change. */
export interface MountedTree {
  /** In the order of the JSX, so parents come first. */
  readonly nodes: readonly MountedNode[]
  /** The `place` of each `<Scene>`, in the order of `world.openScopes`. */
  readonly scenes: readonly string[]
  /** The two as a save holds them. */
  readonly bytes: Uint8Array
}

export interface Jsx {
  /** In mount order. */
  readonly mounted: ReadonlySet<Declared>
  tree(): MountedTree
  /** Whether a `<Suspense>` waits for its content. */
  isSuspended(): boolean
  /** Commits what the world's changes call for, as far as React can from where it is. */
  flush(): void
  /** `undefined` if React can follow a restore now. Otherwise it resolves once it can. */
  whenFree(needsScene: boolean): Promise<void> | undefined
  /** Resolves after the first commit at which `isMet` gives true. */
  when(isMet: () => boolean): Promise<void>
  /** Gives each `<Entity>` its restored entity: 0 if that was destroyed, and `undefined` if the save lacks it. */
  rebind(entities: ReadonlyMap<Declared, Entity | undefined>): void
  /** Has those that the save lacks make their entities in the next commit, as in their first. */
  recreate(handles: readonly Declared[]): void
}
