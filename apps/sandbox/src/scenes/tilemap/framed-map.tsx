import { useThree } from '@react-three/fiber'
import { cellCenter, TileMap, useMap, useWorld, type World } from 'playset'
import type { TiledMap } from 'playset/formats'
import { useMemo, type ReactNode } from 'react'
import { Box2, Vector2 } from 'three'
import { PanCamera } from '../../pan-camera.js'
import { leavesOf } from './open-map.js'

/** What the map covers in the world, in any orientation. */
function extentOf(world: World, map: TiledMap): Box2 {
  const box = new Box2()
  function include(column: number, row: number): void {
    const { x, y } = cellCenter(world, 'map', column, row)
    box.expandByPoint(new Vector2(x, y))
  }
  for (const layer of map.infinite ? leavesOf(map.layers) : []) {
    if (layer.type === 'tile') for (const { x, y } of layer.tiles()) include(x, y)
  }
  if (box.isEmpty()) for (const x of [0, map.width - 1]) for (const y of [0, map.height - 1]) include(x, y)
  return box.expandByVector(new Vector2(map.tileWidth, map.tileHeight))
}

function Framing({ map }: { map: TiledMap }): ReactNode {
  const world = useWorld()
  const view = useThree(({ size }) => size)
  const box = useMemo(() => extentOf(world, map), [world, map])
  const size = box.getSize(new Vector2())
  const zoom = 0.9 * Math.min(view.width / size.x, view.height / size.y)
  return <PanCamera center={box.getCenter(new Vector2()).toArray()} zoom={zoom} />
}

/** Any map, whole in the view at first. */
export function FramedMap({ src }: { src: string }): ReactNode {
  const map = useMap('map')
  return (
    <>
      <TileMap name="map" src={src} />
      {map && <Framing map={map} />}
    </>
  )
}
