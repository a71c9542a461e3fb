import { Game } from 'playset'
import type { ReactNode } from 'react'
import { NoWebGL } from '../../notices.js'
import { Hud } from './hud.js'
import { Journey, OPTIONS } from './journey.js'
import './platformer.css'

/** A whole game in two Tiled levels. */
export default function Platformer(): ReactNode {
  return (
    <div className="platformer">
      <Game {...OPTIONS} keyboard="window" hud={<Hud />} fallback={<NoWebGL />}>
        <Journey />
      </Game>
    </div>
  )
}
