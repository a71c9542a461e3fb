import { createContext, useContext, useLayoutEffect, useRef, type ReactNode } from 'react'
import { PlaysetError } from '#core'
import type { Hotspots } from '../viewer/hotspots.js'

/** Where a hotspot is, and what it shows. */
export interface HotspotProps {
  /** The point that its middle is pinned to, in world space: `[0, 1.5, 0.2]`, or text such as `'0m 150cm 20cm'`. */
  readonly position: string | readonly number[]
  /** The way that the surface faces there. It is then also dimmed whenever that faces away. Default: none. */
  readonly normal?: string | readonly number[] | undefined
  /** A name, such as `'visible'`, for the `data-` attribute that its box has while its point can be seen. */
  readonly visibilityAttribute?: string | undefined
  /** What `queryHotspot` and `updateHotspot` know it by. */
  readonly name?: string | undefined
  /** The class of its box. */
  readonly className?: string | undefined
  /** Any DOM. A button or a link makes it reachable by keyboard. */
  readonly children?: ReactNode
}

export const HotspotsContext = /* @__PURE__ */ createContext<Hotspots | undefined>(undefined)

const textOf = (value: HotspotProps['normal']): string | undefined =>
  Array.isArray(value) ? value.join(' ') : value?.toString()

/**
 * Pins DOM to a point of an embed's content. It goes in the `hotspots` of an `<Embed>`. While something solid covers its
 * point, it has the opacity of the CSS variable `--min-hotspot-opacity`, or 0.25. When the keyboard's focus reaches one
 * that is covered or out of the picture, the automatic camera or an `OrbitCamera` turns to it. It stays where it is while
 * a model animates: to follow an entity or a bone, use a `<Label>`.
 */
export function Hotspot({ name, position, normal, visibilityAttribute, className, children }: HotspotProps): ReactNode {
  const hotspots = useContext(HotspotsContext)
  const box = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => hotspots!.add(box.current!, box.current!.parentElement!), [hotspots])
  if (!hotspots) {
    const fix = 'Give it in that prop, as in <Embed hotspots={<Hotspot position={[0, 1, 0]}>...</Hotspot>}>.'
    throw new PlaysetError('NO_WORLD', `<Hotspot> is not in the hotspots of an <Embed>. ${fix}`)
  }
  return (
    <div>
      <div
        ref={box}
        slot={name}
        className={className}
        data-position={textOf(position)}
        data-normal={textOf(normal)}
        data-visibility-attribute={visibilityAttribute}
      >
        {children}
      </div>
    </div>
  )
}
