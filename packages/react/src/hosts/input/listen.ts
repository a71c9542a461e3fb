import { targetOf } from './focus.js'

type Events = WindowEventMap & DocumentEventMap

/**
 * Adds a listener, which also gets the element that the event really came from. It captures unless told not to, so that
 * nothing in the page can hide the event.
 */
export type Listen = <Type extends keyof Events>(
  target: EventTarget,
  type: Type,
  listener: (event: Events[Type], target: Element | undefined) => void,
  capture?: boolean,
) => void

/** Makes a `Listen` that notes in `undo` how to remove each listener. */
export function createListen(undo: (() => void)[]): Listen {
  return (target, type, listener, capture = true) => {
    const hear = (event: Event): void => listener(event as never, targetOf(event))
    target.addEventListener(type, hear, { capture, passive: false })
    undo.push(() => target.removeEventListener(type, hear, { capture }))
  }
}
