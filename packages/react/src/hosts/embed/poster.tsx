import type { CSSProperties, ReactNode } from 'react'
import { useAssets } from '../../bindings/hooks/use-assets.js'

const IMAGE: CSSProperties = { display: 'block', width: '100%', height: '100%', objectFit: 'contain' }
const BAR: CSSProperties = { position: 'absolute', left: '25%', bottom: '8%', width: '50%', height: 8 }

/** Shows a string as the URL of an image, and any other DOM as it is. The embed's box carries the `alt` text. */
export function Poster({ poster }: { poster: ReactNode }): ReactNode {
  return typeof poster === 'string' ? <img src={poster} alt="" loading="lazy" style={IMAGE} /> : poster
}

/** How much of the world's files has loaded. */
export function LoadProgress(): ReactNode {
  const { total, progress } = useAssets()
  return total > 0 && <progress value={progress} aria-label="Loading" style={BAR} />
}
