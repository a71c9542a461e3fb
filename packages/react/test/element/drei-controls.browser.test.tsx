import { OrbitControls } from '@react-three/drei'
import { Canvas, type RootState } from '@react-three/fiber'
import { Entity, MeshRenderer, Stage, Transform, WorldProvider } from 'playset'
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { frameStepper, mountBox } from '../support/mount.js'

test("in an app's canvas, drei's OrbitControls turn the camera round a Stage, whose entities still take clicks", async () => {
  const { render } = mountBox(128)
  const onClick = vi.fn<() => void>()
  const state = await new Promise<RootState>((onCreated) =>
    render(
      <WorldProvider>
        <Canvas frameloop="never" dpr={1} camera={{ position: [0, 0, 5] }} onCreated={onCreated}>
          <OrbitControls makeDefault enableDamping={false} />
          <Stage>
            <Entity onClick={onClick}>
              <Transform scale={[4, 2, 0.5]} />
              <MeshRenderer />
            </Entity>
          </Stage>
        </Canvas>
      </WorldProvider>,
    ),
  )
  const frame = frameStepper(state)
  const canvas = state.gl.domElement
  await expect.poll(() => state.get().controls).not.toBeNull()
  const front = frame().covered

  // A quarter of the canvas's height is a quarter of a turn.
  await userEvent.dragAndDrop(canvas, canvas, { sourcePosition: { x: 20, y: 10 }, targetPosition: { x: 52, y: 10 } })
  const side = frame(0.1).covered
  expect(state.get().camera.position.x).toBeCloseTo(-5, 1)
  expect(side).toBeGreaterThan(0)
  expect(side).toBeLessThan(front / 2)
  expect(onClick).not.toHaveBeenCalled()

  await userEvent.click(canvas)
  await expect.poll(() => (frame(0.1), onClick.mock.calls.length)).toBe(1)
})
