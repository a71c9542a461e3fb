import { events, type EventManager, type RootStore } from '@react-three/fiber'

/**
 * fiber's pointer events, with `connected` already set to the element that `<Canvas>` is about to connect them to. drei's
 * `<Html>` renders into that element, and goes blank if it changes during the first commit.
 */
export function pointerEvents(store: RootStore): EventManager<HTMLElement> {
  return { ...events(store), connected: store.getState().gl.domElement?.parentElement?.parentElement ?? undefined }
}
