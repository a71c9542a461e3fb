import { Game, TouchButton, TouchStick, useResource } from 'playset'
import { Inspector } from 'playset/devtools'
import type { ReactNode } from 'react'
import { NoWebGL } from '../../notices.js'
import { ACTIONS } from './heroine.js'
import { Level, RINGS, Score } from './level.js'

const SKY = { background: 'linear-gradient(#4a86d8, #a9d3f5 55%, #fbe6d4)' }

function Hud(): ReactNode {
  const { rings } = useResource(Score)
  return (
    <>
      <p className="help under-menu">
        <output className="score">
          {rings < RINGS.length ? `${rings} of ${RINGS.length} rings` : 'All the rings!'}
        </output>
        <span className="for-keyboard">
          <kbd>WASD</kbd> or <kbd>arrows</kbd> run · <kbd>Space</kbd> jump · <kbd>Q</kbd> <kbd>E</kbd> or the mouse turn
          the view
        </span>
      </p>
      <TouchStick action="move" label="Run" />
      <TouchButton action="jump" label="Jump" />
    </>
  )
}

/** A character among stairs, a ramp, a moving platform and crates. */
export default function Playground(): ReactNode {
  return (
    <Game actions={ACTIONS} keyboard="window" style={SKY} hud={<Hud />} fallback={<NoWebGL />}>
      <Level />
      <Inspector collapsed />
    </Game>
  )
}
