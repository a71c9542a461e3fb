import { Game } from 'playset'
import { Inspector } from 'playset/devtools'
import type { ReactNode } from 'react'
import { NoWebGL } from '../../notices.js'
import { ADVENTURE_OPTIONS, AdventureScene } from './game.js'
import { Hud } from './hud.js'

/** Sunstone: cross a bridge, break into a keep, and get away by cart. */
export default function Adventure(): ReactNode {
  return (
    <Game {...ADVENTURE_OPTIONS} shadows keyboard="window" hud={<Hud />} fallback={<NoWebGL />}>
      <AdventureScene />
      <Inspector collapsed />
    </Game>
  )
}
