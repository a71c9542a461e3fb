import { useControls, type folder } from 'leva'
import { usePlace } from '../bindings/world/place.js'
import { GameLevaStore } from './leva-store.js'

/** The schema of Leva's `useControls`. */
export type DebugSchema = Parameters<typeof folder>[0]

/** The values of a schema's controls. */
export type DebugValues<S extends DebugSchema> = ReturnType<typeof useControls<S, S, S>>

/**
 * Adds Leva controls to the game's `<Inspector>`, and gives their values; without an inspector those stay as they
 * start. The schema is read once. Controls of one name, in one folder and one game, share their value.
 *
 * The component renders again when a value changes. The values are React state and no part of the world, but they last
 * as long as it does: a component that mounts again, or is hot-reloaded, does not get its starting values back.
 */
export function useDebugControls<S extends DebugSchema>(schema: S): DebugValues<S>
/** Puts the controls in a folder. */
export function useDebugControls<S extends DebugSchema>(folder: string, schema: S): DebugValues<S>
export function useDebugControls(first: string | DebugSchema, second: DebugSchema = {}): unknown {
  const settings = { store: usePlace('useDebugControls').world.service(GameLevaStore) }
  const schema = typeof first === 'string' ? second : first
  const folderName = typeof first === 'string' ? first : ''
  return useControls(folderName, schema, settings, [folderName])
}
