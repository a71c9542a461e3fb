/** A place in a view, from -1 to 1 with y up, and beyond that outside it. */
export interface ViewPoint {
  readonly x: number
  readonly y: number
}

/** A pointer's place. */
export interface PointerPlace extends ViewPoint {
  /** In CSS pixels on the page, by which a click is told from a drag. */
  readonly clientX: number
  readonly clientY: number
}

/** Where an event's pointer is on a canvas. Call it while the event is dispatched. Under pointer lock it is the centre. */
export function placeOf(event: PointerEvent, canvas: HTMLElement): PointerPlace {
  const { clientX, clientY } = event
  if (isLocked(canvas)) return { x: 0, y: 0, clientX: 0, clientY: 0 }
  const { left, top, width, height } = canvas.getBoundingClientRect()
  // Offsets hold where CSS has turned the canvas, but are from the event's target, and only while it is dispatched.
  const hasOffsets = event.target === canvas && event.eventPhase !== Event.NONE
  const x = (hasOffsets ? event.offsetX / canvas.clientWidth : (clientX - left) / width) * 2 - 1
  const y = 1 - (hasOffsets ? event.offsetY / canvas.clientHeight : (clientY - top) / height) * 2
  return { x, y, clientX, clientY }
}

export function isLocked(canvas: HTMLElement): boolean {
  return (canvas.getRootNode() as Document).pointerLockElement?.contains(canvas) ?? false
}
