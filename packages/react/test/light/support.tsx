import { Camera, Entity, MeshRenderer, Transform } from 'playset'
import type { ReactNode } from 'react'
import { Vector3 } from 'three'
import { onTestFinished, vi } from 'vitest'
import type { MountedGame } from '../support/mount.js'
import type { Picture } from '../support/picture.js'

export type Point = [x: number, y: number, z: number]

export function At({ position, children }: { position: Point; children: ReactNode }) {
  return (
    <Entity>
      <Transform position={position} />
      {children}
    </Entity>
  )
}

export function Box({ position, scale = 1 }: { position: Point; scale?: number | Point }) {
  return (
    <Entity>
      <Transform position={position} scale={scale} />
      <MeshRenderer color="#808080" />
    </Entity>
  )
}

/** Its top is at y = 0. */
export function Ground({ size = 40 }: { size?: number }) {
  return <Box position={[0, -0.05, 0]} scale={[size, 0.1, size]} />
}

export function Eye({ position, pitch }: { position: Point; pitch: number }) {
  return (
    <Entity name="eye">
      <Transform position={position} rotation={[pitch, 0, 0]} />
      <Camera />
    </Entity>
  )
}

/** The red of the pixel that shows a point of the world. */
export function redAt(game: Pick<MountedGame, 'state'>, picture: Picture, point: Point): number {
  const { x, y } = new Vector3(...point).project(game.state().camera)
  if (Math.max(Math.abs(x), Math.abs(y)) >= 1) throw new Error(`${point.join()} is out of view`)
  return picture.at(((x + 1) / 2) * picture.width, ((1 - y) / 2) * picture.height)[0]
}

/** Gives a function that says how many shader programs have been linked since. */
export function countLinks(): () => number {
  const spy = vi.spyOn(WebGL2RenderingContext.prototype, 'linkProgram')
  onTestFinished(() => spy.mockRestore())
  return () => spy.mock.calls.length
}
