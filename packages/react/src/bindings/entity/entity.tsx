import {
  useImperativeHandle,
  useInsertionEffect,
  useLayoutEffect,
  useMemo,
  useReducer,
  type ReactNode,
  type Ref,
} from 'react'
import type { Entity as EntityNumber, EntityContext } from '#core'
import type { PointerHandlers } from '../pointing/pointer-handlers.js'
import { PlaceContext, usePlace } from '../world/place.js'
import { DEPTH_CHECK_INTERVAL, DepthCheck } from './depth-check.js'
import { EntityHandle } from './entity-handle.js'
import type { EntityTick } from './entity-updates.js'
import { withFollowers } from './followers.js'
import { areLeafTags, commitLeafTags, HandOverTags } from './leaf-tags.js'

/** An entity: a nonzero number that is never reissued. */
export type Entity = EntityNumber

/** What an entity is known by, and its callbacks. Its components are its children. */
export interface EntityProps extends PointerHandlers {
  /** For `world.find` and targets. Need not be unique. */
  readonly name?: string | undefined
  /**
   * What a save knows it by, wherever in the JSX it moves. Default: its `name`. With neither, a save goes by its place and
   * key in React's tree, and in a changed game by what it declares.
   */
  readonly id?: string | number | undefined
  /** The groups that it is in, for `world.group` and `useGroup`. Default: none. */
  readonly groups?: readonly string[] | undefined
  /** An object ref is set before any effect runs, and stays set while the entity is hidden. */
  readonly ref?: Ref<Entity> | undefined
  /** Called each tick, parents before children. */
  readonly onUpdate?: ((tick: EntityTick) => void) | undefined
  /** Called once if the world destroys the entity. Unmounting does not call it. */
  readonly onDestroy?: ((context: EntityContext) => void) | undefined
  /** Its components, its child entities, and any three.js elements, which follow it. */
  readonly children?: ReactNode
}

const increment = (count: number): number => count + 1

/**
 * Declares an entity, from its commit until it unmounts or the world destroys it. Nesting is the hierarchy. Unmounting
 * destroys the subtree. Once the world has destroyed the entity, this renders nothing until it is remounted.
 *
 * The first tick that sees an entity sees all its tags, except one under a suspended boundary of its own. An entity
 * with no three.js elements inside it adds nothing to the three.js scene. One whose children are only tags, with no key
 * or listener, mounts fastest and takes the least memory.
 *
 * StrictMode, Suspense and Activity keep entities and their values. A hidden entity is simulated, but not drawn. React
 * leaves the renders inside a hidden Activity for later, so they do not keep step with ticks.
 *
 * Entities nest 1000 deep, or less with components between them. Past what React can mount, it throws `JSX_TOO_DEEP`.
 */
export function Entity(props: EntityProps): ReactNode {
  const place = usePlace('<Entity>')
  const [renders, render] = useReducer(increment, 0)
  // Saves find the handle by the position of this hook. See `mounted-tree.ts`.
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- the handle wants the first children only
  const handle = useMemo(() => new EntityHandle(place, render, props.children), [place])

  const children = handle.isDestroyed ? undefined : props.children
  const isLeaf = handle.isLeaf && areLeafTags(children)

  // Only insertion effects tell unmounting from hiding, and layout effects hiding from showing.
  useInsertionEffect(() => {
    handle.isLeaf = isLeaf
    if (isLeaf) commitLeafTags(handle, children)
    handle.commit(props)
  })
  useInsertionEffect(() => () => handle.unmount(), [handle])
  useLayoutEffect(() => {
    handle.setHidden(false)
    return () => handle.setHidden(true)
  }, [handle])

  const callback = typeof props.ref === 'function' && !handle.isDestroyed && props.ref
  const checksDepth = handle.depth % DEPTH_CHECK_INTERVAL === 0
  if (isLeaf && !callback && !checksDepth) return null
  const inside = isLeaf ? undefined : withFollowers(children, place, Entity)
  const handsOver = !isLeaf && handle.isLeaf && handle.tags.length > 0
  return (
    <>
      {handsOver && <HandOverTags handle={handle}>{inside}</HandOverTags>}
      {!isLeaf && <PlaceContext value={handle.inside}>{inside}</PlaceContext>}
      {callback && <CallbackRef key={renders} handle={handle} callback={callback} />}
      {checksDepth && <DepthCheck name={props.name} entityDepth={handle.depth} />}
    </>
  )
}

function CallbackRef({ handle, callback }: { handle: EntityHandle; callback: Ref<Entity> }): null {
  useImperativeHandle(callback, () => handle.entity, [handle])
  return null
}
