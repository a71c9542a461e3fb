import type { ComponentType } from 'react'

/** drei's `TransformControls`, or nothing where drei is not installed. */
export async function loadControls(): Promise<ComponentType<Record<string, unknown>> | undefined> {
  try {
    // For a missing optional package a bundler gives a module that throws, or an empty one.
    const { TransformControls } = await import('@react-three/drei')
    return TransformControls as ComponentType<Record<string, unknown>> | undefined
  } catch {
    return undefined
  }
}
