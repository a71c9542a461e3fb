import { useThree } from '@react-three/fiber'
import { Camera2D, Entity, FreeCamera, getMapBounds, TileMap, Transform, useMap, useWorld } from 'playset'
import type { ReactNode } from 'react'

function Framing(): ReactNode {
  const { min, max } = getMapBounds(useWorld(), 'map')
  const view = useThree(({ size }) => size)
  return (
    <Entity name="camera">
      <Transform position={[(min.x + max.x) / 2, (min.y + max.y) / 2, 0]} />
      <Camera2D zoom={0.9 * Math.min(view.width / (max.x - min.x), view.height / (max.y - min.y))} />
      <FreeCamera />
    </Entity>
  )
}

/** Any map, whole in the view at first. */
export function FramedMap({ src, level }: { src: string; level: string }): ReactNode {
  const map = useMap('map')
  return (
    <>
      <TileMap name="map" src={src} level={level} />
      {map && <Framing />}
    </>
  )
}
