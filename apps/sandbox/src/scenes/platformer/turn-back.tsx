import { Rewind, useResource } from 'playset'
import type { ReactNode } from 'react'
import { Flow } from '../../game-shell/flow.js'

/** Undoes play, a lost last life too. It is not mounted behind the other menus, so it never leads back into one. */
export function TurnBack({ children }: { readonly children?: ReactNode }): ReactNode {
  const { screen } = useResource(Flow)
  return (screen === 'playing' || screen === 'over') && <Rewind action="rewind">{children}</Rewind>
}
