import { isValidElement, useMemo, type ReactNode } from 'react'
import { Follower } from '../../render/view/follower.js'
import { useEntityHandle, type Place } from '../world/place.js'

/**
 * Wraps each child that might render three.js objects in a group that follows the entity. Tags and entities need none,
 * and having no host element is what makes them cheaper to mount than meshes.
 */
export function withFollowers(children: ReactNode, place: Place, entityType: unknown): ReactNode {
  if (!place.onStage) return children
  const needsGroup = (child: ReactNode): boolean => {
    if (!isValidElement(child)) return typeof child === 'object' && child !== null
    return child.type !== entityType && (child.type as { kind?: string }).kind !== 'component'
  }
  const wrap = (child: ReactNode, position: number): ReactNode =>
    needsGroup(child) ? <Follow key={(isValidElement(child) && child.key) || `#${position}`}>{child}</Follow> : child
  if (!Array.isArray(children)) return wrap(children, 0)
  return children.some(needsGroup) ? children.map(wrap) : children
}

function Follow({ children }: { children: ReactNode }): ReactNode {
  const handle = useEntityHandle('A three.js element')
  const follower = useMemo(() => new Follower(handle), [handle])
  return (
    <primitive object={follower} attach={follower.attachTo}>
      {children}
    </primitive>
  )
}
