import { useLayoutEffect, type RefObject } from 'react'
import { attachInput, type AttachedInput, type InputOptions } from '../input/attach-input.js'
import { usePlace } from '../../bindings/world/place.js'

/** What joins a view, which is in fiber's tree, to the page round it. */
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
    return (input.current = attachInput(world.inputHub, element, { keyboard, canvas })).detach
  }, [world, box, input, keyboard])
  return null
}
