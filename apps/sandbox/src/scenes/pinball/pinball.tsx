import { Game, TouchButton, useResource } from 'playset'
import type { ReactNode } from 'react'
import { describeBest, useBestScore } from '../../game-shell/use-best-score.js'
import { NoWebGL } from '../../notices.js'
import './pinball.css'
import { OPTIONS, Play } from './rules.js'
import { Table } from './table.js'

function Hud(): ReactNode {
  const { score, balls, multiplier } = useResource(Play)
  const best = useBestScore('Pinball', score)
  return (
    <>
      <p className="pinball-score">
        <output>{score.toLocaleString('en')}</output>
        {multiplier > 1 && <b>×{multiplier}</b>}
        <span aria-label={`${balls} balls`}>{'●'.repeat(balls)}</span>
      </p>
      {balls === 0 && (
        <p className="pinball-over">
          <strong>Game over</strong>
          {describeBest(best)} · Launch to play again
        </p>
      )}
      <TouchButton action="left" label="Left flipper" className="pinball-flipper" style={{ left: 0 }}>
        ◀
      </TouchButton>
      <TouchButton action="right" label="Right flipper" className="pinball-flipper" style={{ right: 0 }}>
        ▶
      </TouchButton>
      <TouchButton action="launch" label="Launch" style={{ right: 0, bottom: '16%' }} />
    </>
  )
}

/** 2D rigid bodies in pixels: hinges and a slider with motors, a one-way gate, areas and a swept ball. */
export default function Pinball(): ReactNode {
  return (
    <main className="pinball">
      <Game {...OPTIONS} keyboard="window" hud={<Hud />} fallback={<NoWebGL />}>
        <Table />
      </Game>
      <p className="help">
        <kbd>←</kbd> <kbd>→</kbd> flippers · Hold <kbd>Space</kbd> to launch
      </p>
    </main>
  )
}
