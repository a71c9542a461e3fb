import { Rewind, useResource } from 'playset'
import type { ReactNode } from 'react'
import { Flow } from '../../game-shell/flow.js'

/** Undoes play, a lost last life too. It leads back through a door, but not past a restart. */
export function TurnBack({ children }: { readonly children?: ReactNode }): ReactNode {
  const { screen, restarts } = useResource(Flow)
  return (
    (screen === 'playing' || screen === 'over') && (
      <Rewind action="rewind" attempt={restarts}>
        {children}
      </Rewind>
    )
  )
}
