import { TouchButton, TouchStick, useResource } from 'playset'
import type { ReactNode } from 'react'
import { Flow } from '../../game-shell/flow.js'
import { Keys, Menus } from '../../game-shell/menus.js'
import { describeBest, useBestScore } from '../../game-shell/use-best-score.js'
import { LEVELS, MAX_LIVES, Progress, Stopwatch } from './state.js'
import { TurnBack } from './turn-back.js'

const TITLE = 'Fox Trot'

const KEYS = [
  ['A D or ← →', 'run'],
  ['Space', 'jump; hold it to go higher'],
  ['S or ↓', 'drop through planks'],
  ['R or LB', 'hold it to rewind'],
] as const

function Status(): ReactNode {
  const { lives, coins, score } = useResource(Progress)
  return (
    <div className="status">
      <span role="img" aria-label={`Lives: ${lives}`}>
        {Array.from({ length: MAX_LIVES }, (_, n) => (
          <i key={n} className={n < lives ? 'heart' : 'heart lost'} />
        ))}
      </span>
      <span>
        <i className="coin" />
        <output aria-label="Coins">{coins}</output>
      </span>
      <output aria-label="Score">{String(score).padStart(5, '0')}</output>
    </div>
  )
}

function Result(): ReactNode {
  const { score, coins } = useResource(Progress)
  const { seconds } = useResource(Stopwatch)
  const best = useBestScore(TITLE, score)
  return (
    <p>
      {score} points · {coins} coins · {seconds.toFixed(1)} seconds
      <br />
      {describeBest(best)}
    </p>
  )
}

export function Hud(): ReactNode {
  const { screen, restarts } = useResource(Flow)
  const level = useResource(Progress, (progress) => progress.level)
  return (
    <>
      {screen !== 'title' && (
        <>
          <h2 key={`${restarts}/${level}`} className="level-name">
            {LEVELS[level].name}
          </h2>
          <Status />
        </>
      )}
      {screen === 'playing' && (
        <>
          <TouchStick action="run" />
          <TouchButton action="jump" label="Jump" />
          <TouchButton action="drop" label="Drop" />
        </>
      )}
      <TurnBack>
        <p className="rewinding" role="status">
          ◀◀ Rewind
        </p>
      </TurnBack>
      <Menus title={TITLE} result={<Result />}>
        <p>Gather coins, jump on pests, and find the door.</p>
        <Keys rows={KEYS} />
      </Menus>
      {/* Over the menu, and mounted throughout, since a finger that undoes a lost game stays on it. */}
      {(screen === 'playing' || screen === 'over') && <TouchButton action="rewind" label="Rewind" />}
    </>
  )
}
