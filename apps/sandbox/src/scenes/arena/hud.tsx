import { TouchButton, TouchStick, useComponent, useGroup, useQuery, useResource } from 'playset'
import type { ReactNode } from 'react'
import { Flow } from '../../game-shell/flow.js'
import { Keys, Menus } from '../../game-shell/menus.js'
import { describeBest, useBestScore, type BestScore } from '../../game-shell/use-best-score.js'
import { HealthBar } from './health-bars.js'
import { multiplierOf } from './loot.js'
import { Battle, Fury, Health, Viewpoint } from './state.js'
import './arena.css'

const KEYS = [
  ['WASD', 'run'],
  ['Space', 'swing; the third in a row is a whirl'],
  ['Shift', 'dodge'],
  ['1 / 2', 'free camera / game camera'],
  ['Gamepad', 'A swings, B dodges, Start starts'],
] as const

export function Hud({ title }: { readonly title: string }): ReactNode {
  const { screen } = useResource(Flow)
  const score = useResource(Battle, (battle) => battle.score)
  const best = useBestScore(title, score)
  return (
    <>
      {screen !== 'title' && <Status />}
      {screen === 'playing' && <Controls />}
      <Menus title={title} result={<Result {...best} />} resets={[Viewpoint]}>
        <p>Hold out against the goblins. Red orbs heal, and gold rings bring fury.</p>
        <Keys rows={KEYS} />
      </Menus>
    </>
  )
}

function Status(): ReactNode {
  const [wave, score, multiplier] = useResource(Battle, (now) => [now.wave, now.score, multiplierOf(now.streak)])
  const goblins = useGroup('goblins').length
  const isFurious = useQuery(Fury).length > 0
  const isInPeril = useComponent('hero', Health, ({ hp, max }) => hp <= max / 4)
  return (
    <>
      {isInPeril && <div className="peril" />}
      <div className="status">
        <HealthBar of="hero" label="Health" />
        <span>
          Wave {Math.max(1, wave)} · {goblins} {goblins === 1 ? 'goblin' : 'goblins'}
        </span>
        <strong>
          {isFurious && <em>Fury!</em>} {multiplier > 1 && <em>×{multiplier}</em>}{' '}
          <output aria-label="Score">{score}</output>
        </strong>
      </div>
      {wave > 0 && (
        <h2 key={wave} className="banner">
          Wave {wave}
        </h2>
      )}
    </>
  )
}

function Controls(): ReactNode {
  const { camera } = useResource(Viewpoint)
  if (camera === 'free') {
    return (
      <p className="help">
        <kbd>WASD</kbd> fly · <kbd>Space</kbd> up · <kbd>↑↓</kbd> or <kbd>drag</kbd> to look · <kbd>2</kbd> game camera
      </p>
    )
  }
  return (
    <>
      <p className="help for-keys">
        <kbd>WASD</kbd> run · <kbd>Space</kbd> swing · <kbd>Shift</kbd> dodge · <kbd>1</kbd> free camera
      </p>
      <TouchStick action="move" label="Run" />
      <TouchButton action="attack" label="Swing" />
      <TouchButton action="dodge" label="Dodge" />
    </>
  )
}

function Result(best: BestScore): ReactNode {
  const { wave, score, kills } = useResource(Battle)
  return (
    <p>
      Wave {wave} · {kills} slain · <strong>{score} points</strong>
      <br />
      {describeBest(best)}
    </p>
  )
}
