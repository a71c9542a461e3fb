import { Camera2D, Entity, screenToWorld, Transform, useRenderLoop } from 'playset'
import { useRef, type ReactNode } from 'react'

interface PanCameraProps {
  readonly center?: readonly [x: number, y: number]
  /** CSS pixels per unit. */
  readonly zoom: number
}

const ZOOM_PER_WHEEL_PIXEL = 1.0015

/** A 2D view that a drag pans, and that the wheel zooms about the pointer. */
export function PanCamera({ center = [0, 0], zoom }: PanCameraProps): ReactNode {
  const camera = useRef<Entity>(null)

  useRenderLoop(({ world, input }) => {
    const { pointer } = input
    const { position } = world.get(camera.current!, Transform)
    const lens = world.get(camera.current!, Camera2D)
    // The frame of the release still has the last of the drag.
    if (pointer.down || input.released('MouseLeft')) {
      position.x -= pointer.dx / lens.zoom
      position.y += pointer.dy / lens.zoom
    }
    if (pointer.wheel === 0) return
    const next = Math.max(zoom / 8, Math.min(32, lens.zoom / ZOOM_PER_WHEEL_PIXEL ** pointer.wheel))
    const fixed = screenToWorld(world, pointer)
    position.x = fixed.x + ((position.x - fixed.x) * lens.zoom) / next
    position.y = fixed.y + ((position.y - fixed.y) * lens.zoom) / next
    lens.zoom = next
  })

  return (
    <Entity name="camera" ref={camera}>
      <Transform position={[...center, 0]} />
      <Camera2D zoom={zoom} />
    </Entity>
  )
}
