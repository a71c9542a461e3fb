import { useThree } from '@react-three/fiber'
import { useLayoutEffect, useMemo, type ReactNode } from 'react'
import { GAME_ATTRIBUTE } from '../input/focus.js'
import { PageInput, type PageRefs } from './page-input.js'
import { WorldView } from './world-view.js'

/** A scene, and when it hears the keyboard. */
export interface StageProps {
  /**
   * With `'focus'`, the default, the game hears keys, gamepads and the wheel while it has the focus. With `'window'`,
   * which suits a full-page game, it hears them unless a text field or another game has the focus.
   */
  readonly keyboard?: 'focus' | 'window' | undefined
  /** The scene: entities, and any three.js elements. DOM has no place here. */
  readonly children?: ReactNode
}

/** Lets the host's canvas take the focus as a game's box does. Gives a function that leaves it as it was. */
function markAsGame(canvas: HTMLElement): () => void {
  const added = Object.entries({ tabindex: '0', [GAME_ATTRIBUTE]: '' }).filter(([name]) => !canvas.hasAttribute(name))
  for (const [name, value] of added) canvas.setAttribute(name, value)
  return () => added.forEach(([name]) => canvas.removeAttribute(name))
}

/**
 * Runs and draws the enclosing `<WorldProvider>`'s world inside your own `<Canvas>`. It keeps the canvas's settings,
 * and its camera unless the world has a `Camera`. It works beside drei's controls. Where CSS may scale the canvas, as
 * in a dialog that is opening, give it `resize={{ offsetSize: true }}`, or fiber measures the scaled size.
 */
export function Stage({ keyboard, children }: StageProps): ReactNode {
  const canvas = useThree(({ gl }) => gl.domElement)
  const page = useMemo(
    (): PageRefs => ({ box: { current: canvas?.ownerDocument ? canvas : null }, input: { current: null } }),
    [canvas],
  )
  useLayoutEffect(() => (page.box.current ? markAsGame(page.box.current) : undefined), [page])
  return (
    <>
      {page.box.current && <PageInput {...page} keyboard={keyboard} />}
      <WorldView {...page}>{children}</WorldView>
    </>
  )
}
