import { Game } from 'playset'
import { Inspector } from 'playset/devtools'
import type { ReactNode } from 'react'
import { NoWebGL } from '../../notices.js'
import { ARENA_OPTIONS, ArenaScene } from './game.js'
import { Hud } from './hud.js'

/** The heroine against waves of goblins. */
export default function Arena({ horde = false }: { readonly horde?: boolean }): ReactNode {
  const hud = <Hud title={horde ? 'Horde' : 'Arena'} />
  return (
    <Game {...ARENA_OPTIONS} shadows keyboard="window" hud={hud} fallback={<NoWebGL />}>
      <ArenaScene horde={horde} />
      <Inspector collapsed />
    </Game>
  )
}
