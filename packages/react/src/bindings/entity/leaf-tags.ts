// Most entities are leaves: their children are only tags. React would keep a fiber and three hooks for each tag, which
// weigh several times what the tag does. So an `<Entity>` does not render such children. It binds them itself, in the
// order and by the rules of React. Once it has any other child, it hands its tags over to React for good.

import { Fragment, isValidElement, useInsertionEffect, type ReactElement, type ReactNode } from 'react'
import { isDevelopment, type Component } from '#core'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import { isTreeWatched } from '../peer-internals.js'
import type { EntityHandle } from './entity-handle.js'
import { TagBinding } from './tag-binding.js'
import { editsInThisCommit } from './tag-edits.js'

/** The components whose render does nothing but bind their props. A feature's wrapper round one is not among them. */
export const plainTags = /* @__PURE__ */ new WeakSet<object>()

type TagElement = ReactElement<AnyValues> & { readonly type: Component }

const isEmpty = (child: ReactNode): boolean => child === null || child === undefined || typeof child === 'boolean'

/** Keys would need React's matching, and listeners are ranked by their place in its tree. */
function isEmptyOrLeafTag(child: ReactNode): boolean {
  if (!isValidElement(child)) return isEmpty(child)
  const { type, key, props } = child as TagElement
  if (key !== null || !plainTags.has(type)) return false
  for (const name in type.options.listeners) if (props[name]) return false
  return true
}

/** Whether an `<Entity>` can bind these children without rendering them. */
export function areLeafTags(children: ReactNode): boolean {
  // A hot reload can swap only a tag that React has rendered, and React's developer tools show no other.
  if (isTreeWatched() && isDevelopment()) return false
  return Array.isArray(children) ? children.every(isEmptyOrLeafTag) : isEmptyOrLeafTag(children)
}

/** Mounts, updates and unmounts the tags of a leaf, as a commit of `children` would. */
export function commitLeafTags(handle: EntityHandle, children: ReactNode): void {
  const staying = unmountLeavers(handle, children)
  const list: readonly ReactNode[] = Array.isArray(children) ? children : [children]
  for (let slot = 0; slot < list.length; slot++) {
    if (isEmpty(list[slot])) continue
    const { type, props } = list[slot] as TagElement
    if (staying?.[slot]) staying[slot].update(props)
    else handle.addTag(new TagBinding(handle, type, props, slot))
  }
}

/** Unmounts the tags that `children` no longer has, and gives the others by slot. */
function unmountLeavers(handle: EntityHandle, children: ReactNode): TagBinding[] | undefined {
  if (handle.tags.length === 0) return undefined
  const bySlot: TagBinding[] = []
  for (const tag of handle.tags) bySlot[tag.anchor as number] = tag
  const isList = Array.isArray(children)
  const staying: TagBinding[] = []
  // React matches a list by position, and a lone child with the first that was there.
  let lone = isList ? undefined : children
  for (let slot = 0; slot < bySlot.length; slot++) {
    const tag = bySlot[slot]
    if (!tag) continue
    const child: ReactNode = isList ? children[slot] : lone
    lone = undefined
    if (isValidElement(child) && child.key === null && (child as TagElement).type === tag.component) {
      tag.anchor = isList ? slot : 0
      staying[tag.anchor] = tag
    } else {
      tag.detach()
    }
  }
  return staying
}

/** Stands ahead of an entity's children in the commit that first renders them, and leaves each tag for its element. */
export function HandOverTags({ handle, children }: { handle: EntityHandle; children: ReactNode }): null {
  useInsertionEffect(() => {
    // React looks through one fragment round all the children.
    const isWrapped = isValidElement<{ children?: ReactNode }>(children) && children.type === Fragment && !children.key
    const inner = isWrapped ? children.props.children : children
    unmountLeavers(handle, inner)?.forEach((tag, slot) => {
      const { props } = (Array.isArray(inner) ? inner[slot] : inner) as TagElement
      editsInThisCommit(handle).handedOver.set(tag, props)
    })
  }, [handle, children])
  return null
}

/** The binding that `HandOverTags` has left for the tag with these props, if any. */
export function takeHandedOver(handle: EntityHandle, props: AnyValues): TagBinding | undefined {
  const handedOver = handle.edits?.handedOver
  if (!handedOver) return undefined
  for (const [tag, nextProps] of handedOver) if (nextProps === props && handedOver.delete(tag)) return tag
  return undefined
}
