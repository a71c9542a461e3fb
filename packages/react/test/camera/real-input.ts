import { cdp } from 'vitest/browser'

export type Point = [x: number, y: number]

export const LEFT = { button: 'left', buttons: 1, clickCount: 1 }

export const send = (method: string, parameters: object) =>
  (cdp() as { send(method: string, parameters: object): Promise<unknown> }).send(method, parameters)

/** The browser hands moves to the page at its next frame. */
export const delivered = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))

/** The browser's own mouse and fingers, at points on a canvas. `afterEach` runs once the page has had an event. */
export function realInput(canvas: HTMLElement, afterEach: () => void) {
  /** From the canvas to the page round the test's frame, which may be scaled. */
  function onPage([x, y]: Point) {
    const frame = window.frameElement!.getBoundingClientRect()
    const box = canvas.getBoundingClientRect()
    const scale = frame.width / window.innerWidth
    return { x: frame.left + (box.left + x) * scale, y: frame.top + (box.top + y) * scale }
  }
  async function dispatch(method: string, parameters: object) {
    await send(method, parameters)
    await delivered()
    afterEach()
  }
  return {
    mouse: (type: string, at: Point, more: object = {}) =>
      dispatch('Input.dispatchMouseEvent', { type, ...onPage(at), ...more }),
    touch: (type: string, ...fingers: Point[]) =>
      dispatch('Input.dispatchTouchEvent', { type, touchPoints: fingers.map((at, id) => ({ id, ...onPage(at) })) }),
  }
}
