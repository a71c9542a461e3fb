import { useLayoutEffect, type RefObject } from 'react'
import { attachInput, type AttachedInput, type InputOptions } from '../input/attach-input.js'
import { usePlace } from '../../bindings/world/place.js'

/** The refs that `WorldView`, in fiber's tree, shares with the DOM round the canvas. */
export interface PageRefs {
  /** The box round canvas and HUD, or the canvas alone. Empty where there is no page. */
  readonly box: RefObject<HTMLElement | null>
  readonly input: RefObject<AttachedInput | null>
}

/** Feeds the world from the keyboard, pointer and gamepads. It has to mount after the box has its ref. */
export function PageInput({ box, input, keyboard }: PageRefs & Pick<InputOptions, 'keyboard'>): null {
  const { world } = usePlace('<Stage>')
  useLayoutEffect(() => {
    const element = box.current!
    const canvas = element.querySelector('canvas') ?? element
    const attached = attachInput(world.inputHub, element, { keyboard, canvas })
    input.current = attached
    return attached.detach
  }, [world, box, input, keyboard])
  return null
}
