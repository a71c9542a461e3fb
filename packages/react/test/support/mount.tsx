import { advance, flushSync as flushScene, type RootState } from '@react-three/fiber'
import { AmbientLight, Camera, Entity, Game, Transform, useWorld } from 'playset'
import type { GameProps, PlaysetError, World } from 'playset'
import type { ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { expect, onTestFinished, vi } from 'vitest'
import { Picture } from './picture.js'

/** Fails the test if it logs an error. */
export function forbidConsoleErrors(): void {
  if (vi.isMockFunction(console.error)) return
  const spy = vi.spyOn(console, 'error')
  onTestFinished(() => {
    const calls = [...spy.mock.calls]
    spy.mockRestore()
    expect(calls, 'console.error').toEqual([])
  })
}

/** A square box on the page with a React root in it, gone when the test ends. `render` commits at once, scene too. */
export function mountBox(size = 64) {
  forbidConsoleErrors()
  const box = document.body.appendChild(document.createElement('div'))
  box.style.width = box.style.height = `${size}px`
  const root = createRoot(box)
  onTestFinished(() => {
    flushScene(() => root.unmount())
    box.remove()
  })
  return { box, render: (element: ReactNode) => flushScene(() => flushSync(() => root.render(element))) }
}

/** Gives a function that draws one frame of a `frameloop="never"` canvas, `seconds` after the last, and reads it. */
export function frameStepper(state: RootState): (seconds?: number) => Picture {
  return (seconds = 0) => {
    advance(state.clock.elapsedTime + seconds, true, state.get())
    return Picture.read(state.gl)
  }
}

export interface MountOptions extends GameProps {
  /** The side of the view in pixels. Default 64. */
  size?: number
}

/** Mounts a `<Game>` that draws only when told to, with exact pixels on a clear background. */
export async function mountGame(scene?: ReactNode, { size, ...props }: MountOptions = {}) {
  const { box, render } = mountBox(size)
  const errors: PlaysetError[] = []
  const worlds: World[] = []
  const FindWorld = () => void worlds.push(useWorld())
  let onCreated!: (state: RootState) => void
  const created = new Promise<RootState>((resolve) => (onCreated = resolve))
  const rerender = (children: ReactNode, changed: GameProps = {}) =>
    render(
      <Game
        frameloop="never"
        dpr={1}
        gl={{ antialias: false }}
        onError={(error) => errors.push(error)}
        {...{ onCreated, ...props, ...changed }}
      >
        <FindWorld />
        {children}
      </Game>,
    )
  rerender(scene)
  const state = await created
  const [world] = worlds
  const frame = frameStepper(state)
  return {
    world,
    box,
    canvas: state.gl.domElement,
    renderer: state.gl,
    /** fiber's state as it is now. */
    state: state.get,
    /** What reached `onError`. */
    errors,
    frame,
    /** The draw calls of the last frame. */
    draws: () => state.gl.info.render.calls,
    /** Waits for every file in use, then draws. */
    loaded: async (): Promise<Picture> => {
      frame()
      await expect.poll(() => world.assets.loading, { interval: 5 }).toBe(false)
      return frame()
    },
    rerender,
    unmount: () => render(null),
  }
}

export type MountedGame = Awaited<ReturnType<typeof mountGame>>

/** A camera on +Z that sees `span` units of the XY plane, with next to no perspective. */
export function FrontCamera({ span = 4 }: { span?: number }) {
  return (
    <Entity>
      <Transform position={[0, 0, 100]} />
      <Camera fov={(Math.atan(span / 200) * 360) / Math.PI} near={50} far={150} />
    </Entity>
  )
}

/** Shows every surface in exactly its own colour. */
export function FlatLight() {
  return (
    <Entity>
      <AmbientLight intensity={1} />
    </Entity>
  )
}
