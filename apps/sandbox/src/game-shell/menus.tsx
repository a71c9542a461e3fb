import { useAssets, useInput, useRenderLoop, useResource, type Resource } from 'playset'
import { useEffect, type ReactNode } from 'react'
import { Flow, tap } from './flow.js'
import { useSaveGame, type SaveGame } from './use-save-game.js'
import './menus.css'

interface MenusProps {
  /** Its saves are kept under this name too. */
  readonly title: string
  /** How to play, for the title and pause screens. */
  readonly children?: ReactNode
  /** How it went, for the screens `over` and `won`. */
  readonly result?: ReactNode
  /** Resources that go back to their defaults when a save is loaded. */
  readonly resets?: readonly Resource[]
}

/** For a game's `hud`: the card of each screen, and a pause button. `&play` in the URL skips the title. */
export function Menus(props: MenusProps): ReactNode {
  const saveGame = useSaveGame(props.title, props.resets)
  return (
    <>
      <Screen {...props} saveGame={saveGame} />
      <SaveNotice {...saveGame} />
      <Loading />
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
      if (skipsTitle) return null
      return (
        <Card heading={title}>
          {children}
          <MenuButton action="confirm" label="Start" hint="Enter" />
          {saveGame.kept.length > 0 && (
            <SaveButton action="load" label="Continue" hint="L" onPress={() => saveGame.load(saveGame.kept[0])} />
          )}
          {saveGame.kept.length > 1 && <LoadButtons {...saveGame} from={1} />}
        </Card>
      )
    case 'paused':
      return (
        <Card heading="Paused">
          {children}
          <MenuButton action="pause" label="Resume" hint="Esc" />
          <SaveButton action="save" label="Save" hint="K" onPress={saveGame.save} />
          <MenuButton action="restart" label="Restart" hint="N" />
          <LoadButtons {...saveGame} />
        </Card>
      )
    default:
      return (
        <Card heading={screen === 'won' ? 'You win!' : 'Game over'}>
          {result}
          <MenuButton action="restart" label="Play again" hint="Enter" />
          {screen === 'over' && <LoadButtons {...saveGame} />}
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

type ButtonProps = Readonly<Record<'action' | 'label' | 'hint', string>>

/** It only presses an action, so a recording of the input holds all that the menus did. */
function MenuButton({ action, label, hint }: ButtonProps): ReactNode {
  const input = useInput()
  return (
    <button type="button" onClick={() => tap(input, action)}>
      {label} <kbd aria-hidden>{hint}</kbd>
    </button>
  )
}

/** Its action is read in frames and not in ticks, so that a replay neither saves nor loads. */
function SaveButton({ action, label, hint, onPress }: ButtonProps & { readonly onPress: () => void }): ReactNode {
  useRenderLoop(({ input }) => {
    if (input.pressed(action)) onPress()
  })
  return (
    <button type="button" onClick={onPress}>
      {label} <kbd aria-hidden>{hint}</kbd>
    </button>
  )
}

/** A button for each save, from the one of this age on. */
function LoadButtons({ kept, load, from = 0 }: SaveGame & { readonly from?: number }): ReactNode {
  return (
    <div className="loads">
      {kept
        .map((kind, age) => (
          <SaveButton
            key={kind}
            action={age === 0 ? 'load' : 'loadOlder'}
            label={kind === 'auto' ? 'Load autosave' : 'Load save'}
            hint={age === 0 ? 'L' : 'O'}
            onPress={() => load(kind)}
          />
        ))
        .slice(from)}
    </div>
  )
}

function Loading(): ReactNode {
  const { loading, starting, progress } = useAssets()
  return loading && starting && <progress className="loading" aria-label="Loading" value={progress} />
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
