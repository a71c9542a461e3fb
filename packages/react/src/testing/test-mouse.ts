import { PlaysetError, worldToScreen, type Place, type Point } from '#core'
import { movePointer, setPointerButton } from '#core/kernel/input/devices.js'
import { locate } from '#core/kernel/scene/between.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { createViewPointer } from '../bindings/pointing/clickable.js'
import { MOUSE_SLOP } from '../bindings/pointing/pointer-listener.js'
import type { PointerPlace } from '../bindings/pointing/view-point.js'
import type { ViewPointer } from '../bindings/pointing/view-pointer.js'
import { Frames } from '../render/view/frames.js'
import type { View } from '../render/view/view.js'

/**
 * Where a test puts the mouse: over a point of the world, over the position of an entity, a ref or a name, or at CSS
 * pixels from the view's top left corner.
 */
export type MousePlace = Exclude<Place, null | undefined> | { readonly pixels: Point }

/** A mouse that does to a game what the page's does: it moves `input.pointer`, presses `MouseLeft`, and picks. */
export class TestMouse {
  /** Unset until a test has pointed by position. */
  #place: PointerPlace | undefined

  constructor(private readonly world: WorldInternals) {}

  /** Where a place shows in the view. `caller` is for errors. */
  find(caller: string, place: MousePlace): PointerPlace {
    const point = { x: 0, y: 0, z: 0 }
    const pixels = typeof place === 'object' && place !== null && 'pixels' in place ? place.pixels : undefined
    if (!locate(caller, this.world, pixels ?? (place as Place), point)) {
      const message = `${caller} got ${JSON.stringify(place)}, but there is no such entity. Give a living one, or a point.`
      throw new PlaysetError('DEAD_ENTITY', message)
    }
    if (pixels) return this.atPixel(point.x, point.y)
    const { x, y, inView } = worldToScreen(this.world, point, { pixels: true })
    if (inView) return this.atPixel(x, y)
    const problem = `${caller} got (${point.x}, ${point.y}, ${point.z}), which the camera does not show`
    throw new PlaysetError('INVALID_INPUT', `${problem}. Move the camera, or give { pixels: [x, y] }.`)
  }

  atPixel(clientX: number, clientY: number): PointerPlace {
    const { width, height } = this.#view.size
    return { x: (clientX / width) * 2 - 1, y: 1 - (clientY / height) * 2, clientX, clientY }
  }

  moveTo(place: PointerPlace): void {
    const from = this.#place ?? place
    this.#place = place
    movePointer(this.world.inputHub, place.x, place.y, place.clientX - from.clientX, place.clientY - from.clientY)
    const pointer = this.#pointer
    pointer?.hover(() => place)
    pointer?.move(place)
    pointer?.pickNow()
  }

  setLeftButton(isDown: boolean): void {
    const place = this.#place
    const isGrab = place && isDown && this.#pointer?.press(place, MOUSE_SLOP, true)
    if (place && !isDown) this.#pointer?.release(place)
    if (!isGrab) setPointerButton(this.world.inputHub, 'MouseLeft', Number(isDown))
  }

  get #view(): View {
    return this.world.service(Frames).leadingView!
  }

  /** There is none in a game that has no pointer handler, `Clickable` or `Draggable`. */
  get #pointer(): ViewPointer | undefined {
    return this.#view.findDrawer(createViewPointer)
  }
}
