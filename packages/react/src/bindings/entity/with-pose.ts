import { cloneElement, Fragment, isValidElement, type ReactNode } from 'react'
import { Transform, type Given } from '#core'

/**
 * Gives a game's JSX with `pose` as the defaults of a `<Transform>` at its top level, or `undefined` if it has none there.
 * It is for a feature that places entities on a game's behalf.
 */
export function withPose(content: ReactNode, pose: Given<typeof Transform.schema>): ReactNode {
  if (!isValidElement<{ children?: ReactNode; rotation?: unknown; quaternion?: unknown }>(content)) return undefined
  if ((content.type as { name?: string }).name === Transform.name) {
    const { props } = content
    // `rotation` and `quaternion` are one value, so the game's own replaces either.
    const isTurned = props.rotation !== undefined || props.quaternion !== undefined
    const defaults = Object.entries(pose).filter(
      ([name]) => !isTurned || (name !== 'rotation' && name !== 'quaternion'),
    )
    return cloneElement(content, { ...Object.fromEntries(defaults), ...props })
  }
  if (content.type !== Fragment) return undefined
  const { children } = content.props
  const list: ReactNode[] = Array.isArray(children) ? children : [children]
  const posed = list.map((child) => withPose(child, pose))
  return posed.some(Boolean) ? cloneElement(content, {}, ...list.map((child, i) => posed[i] ?? child)) : undefined
}
