import { Entity, Material, MeshRenderer, Presentation, sin, Transform, useRenderLoop, type Frame } from 'playset'
import type { ReactNode } from 'react'
import { Flow } from '../../game-shell/flow.js'
import { goalOf } from './quest.js'

function pointAtGoal({ world, drawnPose, camera }: Frame): void {
  const marker = world.find('marker')!
  const isPlaying = world.resource(Flow).screen === 'playing' && world.find('hero') !== undefined
  const at = isPlaying ? drawnPose(goalOf(world).entity)?.position : undefined
  world.get(marker, MeshRenderer).visible = at !== undefined
  if (!at) return
  // It grows with distance, so that it can be seen from the other end of the level.
  const size = 0.22 + camera.position.distanceTo(at) * 0.014
  const y = at.y + 2.2 + size * (1 + 0.3 * sin(world.tick / 9))
  world.set(marker, Transform, { position: [at.x, y, at.z], scale: size })
}

/** An arrow over the player's goal. It is only for show, so it is moved in frames and is in no save. */
export function Marker(): ReactNode {
  useRenderLoop(pointAtGoal)
  return (
    <Entity name="marker">
      <Presentation />
      <Transform rotation={[Math.PI, 0, 0]} />
      <MeshRenderer shape="cone" color="#ffc400" visible={false} />
      <Material emissive="#a05a00" castShadow={false} receiveShadow={false} />
    </Entity>
  )
}
