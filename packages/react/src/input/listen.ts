type Events = WindowEventMap & DocumentEventMap

/** Adds a listener that `detach` removes. It captures unless told not to, so nothing in the page can hide the event. */
export type Listen = <Type extends keyof Events>(
  target: EventTarget,
  type: Type,
  listener: (event: Events[Type]) => void,
  capture?: boolean,
) => void

/** Makes a `Listen` that notes in `undo` how to remove each listener. */
export function createListen(undo: (() => void)[]): Listen {
  return (target, type, listener, capture = true) => {
    target.addEventListener(type, listener as EventListener, { capture, passive: false })
    undo.push(() => target.removeEventListener(type, listener as EventListener, { capture }))
  }
}
