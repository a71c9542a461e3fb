import { TouchButton, TouchStick, useComponent, useQuery, useResource, useWorld } from 'playset'
import { useWorldValue } from 'playset/extend'
import type { ReactNode } from 'react'
import { Flow } from '../../game-shell/flow.js'
import { Keys, Menus } from '../../game-shell/menus.js'
import { Hearts } from './hearts.js'
import { goalOf, isBesideCart } from './quest.js'
import { Hero, Quest } from './state.js'
import './adventure.css'

const KEYS = [
  ['WASD · left stick', 'run and drive'],
  ['Mouse · right stick', 'look'],
  ['Click or F · X', 'swing'],
  ['Space · A', 'jump'],
  ['Shift · B', 'roll under a blow'],
  ['Esc · Start', 'pause; there, RB saves and Y loads'],
] as const

export function Hud(): ReactNode {
  const { screen } = useResource(Flow)
  const hasHero = useQuery(Hero).length > 0
  return (
    <>
      {screen === 'playing' && hasHero && (
        <>
          <Status />
          <Controls />
        </>
      )}
      <Menus title="Sunstone" result={<Result />}>
        <p>The guards of the keep have stolen the Sunstone. Bring it home.</p>
        <Keys rows={KEYS} />
      </Menus>
    </>
  )
}

function Status(): ReactNode {
  const world = useWorld()
  const goal = useWorldValue(world, () => goalOf(world).text)
  return (
    <div className="quest">
      <Hearts of="hero" label="Health" />
      <p key={goal} aria-live="polite">
        {goal}
      </p>
    </div>
  )
}

/** One thumb runs, and the other presses these or turns the view. */
function Controls(): ReactNode {
  const world = useWorld()
  const isDriving = useComponent('hero', Hero, ({ doing }) => doing === 'driving')
  const hasStone = useResource(Quest, ({ stage }) => stage === 'escape')
  const isAtCart = useWorldValue(world, () => isBesideCart(world))
  return (
    <>
      <TouchStick action="move" label={isDriving ? 'Steer' : 'Run'} />
      {isDriving ? (
        <>
          <TouchButton key="go" action="pedals" value={1} label="Go" />
          <TouchButton key="back" action="pedals" value={-1} label="Back" />
          <TouchButton key="get out" action="use" label="Get out" />
          <p className="help without-touch">
            <kbd>W</kbd> go · <kbd>S</kbd> brake · <kbd>A D</kbd> steer · <kbd>E</kbd> get out
          </p>
        </>
      ) : (
        <>
          <TouchButton action="attack" label="Swing" />
          <TouchButton action="jump" label="Jump" />
          <TouchButton action="roll" label="Roll" />
          {isAtCart && hasStone && <TouchButton action="use" label="Drive" />}
          {isAtCart && <CartPrompt hasStone={hasStone} />}
          <p className="help without-touch">
            <kbd>WASD</kbd> run · <kbd>Click</kbd> look and swing · <kbd>Space</kbd> jump · <kbd>Shift</kbd> roll
          </p>
        </>
      )}
    </>
  )
}

function CartPrompt({ hasStone }: { readonly hasStone: boolean }): ReactNode {
  if (!hasStone) return <p className="prompt">Only the Sunstone can move this cart</p>
  return (
    <p className="prompt without-touch">
      <kbd>E</kbd> or <kbd>Y</kbd> to drive
    </p>
  )
}

function Result(): ReactNode {
  const { screen } = useResource(Flow)
  const [seconds, felled] = useResource(Quest, (quest) => [Math.floor(quest.seconds), quest.felled])
  return (
    <p className="outcome">
      {screen === 'won' ? 'The Sunstone is home.' : 'The keep has its way, this time.'}
      <br />
      <strong>
        {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
      </strong>{' '}
      · {felled} {felled === 1 ? 'guard' : 'guards'} felled
    </p>
  )
}
