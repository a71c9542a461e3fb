import { useAssets, useInput, useResource } from 'playset'
import { useEffect, type ReactNode } from 'react'
import { Flow, tap } from './flow.js'
import { useSaveGame, type SaveGame } from './use-save-game.js'
import './menus.css'

interface MenusProps {
  /** Its save is kept under this name too. */
  readonly title: string
  /** How to play, for the title and pause screens. */
  readonly children?: ReactNode
  /** How it went, for the screens `over` and `won`. */
  readonly result?: ReactNode
}

/** For a game's `hud`: the card of each screen, and a pause button. `&play` in the URL skips the title. */
export function Menus(props: MenusProps): ReactNode {
  const saveGame = useSaveGame(props.title)
  return (
    <>
      <Screen {...props} saveGame={saveGame} />
      <SaveNotice {...saveGame} />
    </>
  )
}

function SaveNotice({ failure, count }: SaveGame): ReactNode {
  if (!failure && count === 0) return null
  return (
    <p key={count} className="save-notice" role={failure ? 'alert' : 'status'}>
      {failure ?? 'Game saved'}
    </p>
  )
}

function Screen({ title, children, result, saveGame }: MenusProps & { readonly saveGame: SaveGame }): ReactNode {
  const { screen } = useResource(Flow)
  const input = useInput()
  const skipsTitle = new URLSearchParams(location.search).has('play')
  useEffect(() => {
    if (skipsTitle) tap(input, 'confirm')
  }, [input, skipsTitle])

  switch (screen) {
    case 'playing':
      return (
        <button type="button" className="pause-button" aria-label="Pause" onClick={() => tap(input, 'pause')}>
          <i />
        </button>
      )
    case 'title':
      if (skipsTitle) return <Loading />
      return (
        <Card heading={title}>
          {children}
          <MenuButton action="confirm" label="Start" hint="Enter" />
          {saveGame.canContinue && (
            <button type="button" onClick={saveGame.resume}>
              Continue
            </button>
          )}
          <Loading />
        </Card>
      )
    case 'paused':
      return (
        <Card heading="Paused">
          {children}
          <MenuButton action="pause" label="Resume" hint="Esc" />
          <button type="button" onClick={saveGame.save}>
            Save
          </button>
          <MenuButton action="restart" label="Restart" hint="N" />
        </Card>
      )
    default:
      return (
        <Card heading={screen === 'won' ? 'You win!' : 'Game over'}>
          {result}
          <MenuButton action="restart" label="Play again" hint="Enter" />
        </Card>
      )
  }
}

function Card({ heading, children }: { readonly heading: string; readonly children: ReactNode }): ReactNode {
  return (
    <div className="screen">
      <section className="card" aria-label={heading}>
        <h1>{heading}</h1>
        {children}
      </section>
    </div>
  )
}

/** It only presses an action, so a recording of the input holds all that the menus did. */
function MenuButton({ action, label, hint }: Readonly<Record<'action' | 'label' | 'hint', string>>): ReactNode {
  const input = useInput()
  return (
    <button type="button" onClick={() => tap(input, action)}>
      {label} <kbd aria-hidden>{hint}</kbd>
    </button>
  )
}

function Loading(): ReactNode {
  const { loading, progress } = useAssets()
  return loading && <progress className="loading" aria-label="Loading" value={progress} />
}

/** A table of keys and what they do, for the children of `<Menus>`. */
export function Keys({ rows }: { readonly rows: readonly (readonly [keys: string, does: string])[] }): ReactNode {
  return (
    <dl className="keys">
      {rows.map(([keys, does]) => (
        <div key={keys}>
          <dt>{keys}</dt>
          <dd>{does}</dd>
        </div>
      ))}
    </dl>
  )
}
