import { events, type EventManager, type RootStore } from '@react-three/fiber'

/**
 * fiber's pointer events, which name from the start the box that `<Canvas>` is about to connect them to. drei's
 * `<Html>` lives in that box, and goes blank if the box changes during the first commit.
 */
export function pointerEvents(store: RootStore): EventManager<HTMLElement> {
  return { ...events(store), connected: store.getState().gl.domElement?.parentElement?.parentElement ?? undefined }
}
