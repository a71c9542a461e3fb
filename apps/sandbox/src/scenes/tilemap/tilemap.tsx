import { Game, TouchButton, TouchStick, useResource, type PlaysetError } from 'playset'
import { useRef, useState, type ReactNode } from 'react'
import { DropZone, FilePicker } from '../../drop/drop-zone.js'
import type { FilesByPath } from '../../drop/dropped-files.js'
import { NoWebGL } from '../../notices.js'
import { FramedMap } from './framed-map.js'
import { ACTIONS } from './hero.js'
import { Meadow, Purse } from './meadow.js'
import { openMap, type OpenedMap } from './open-map.js'
import './tilemap.css'

function MeadowHud(): ReactNode {
  const { coins } = useResource(Purse)
  return (
    <>
      <p className="help">
        <output className="score">Coins: {coins}</output>
        <span className="keys">
          <kbd>A</kbd> <kbd>D</kbd> run · <kbd>Space</kbd> jump · <kbd>S</kbd> drop · <kbd>Click</kbd> digs or builds ·{' '}
          <kbd>M</kbd> music
        </span>
      </p>
      <TouchStick action="run" />
      <TouchButton action="jump">Jump</TouchButton>
    </>
  )
}

const ViewerHud = (): ReactNode => (
  <p className="help">
    <kbd>Drag</kbd> to pan · <kbd>Wheel</kbd> zooms
  </p>
)

/** A Tiled map to run about on and dig in, or any other that is dropped on it, to look at. */
export default function Tilemap(): ReactNode {
  const [opened, setOpened] = useState<OpenedMap & { attempt: number }>()
  const [problem, setProblem] = useState('')
  const attempts = useRef(0)

  async function open(given: FilesByPath | Promise<FilesByPath>, path?: string, level?: string): Promise<void> {
    const attempt = ++attempts.current
    try {
      const files = await given
      const map = files.size > 0 && (await openMap(files, path, level))
      if (!map || attempt !== attempts.current) return
      setOpened({ ...map, attempt })
      setProblem('')
    } catch (error) {
      if (attempt === attempts.current) setProblem((error as Error).message)
    }
  }

  const shared = {
    keyboard: 'window',
    fallback: <NoWebGL />,
    onError: ({ message }: PlaysetError) => setProblem(message),
  } as const

  return (
    <DropZone onDrop={open} problem={problem}>
      {opened ? (
        // A game keeps its first `read`, so each map gets its own.
        <Game key={opened.attempt} read={opened.read} hud={<ViewerHud />} {...shared}>
          <FramedMap src={opened.url} level={opened.level} />
        </Game>
      ) : (
        <Game actions={ACTIONS} hud={<MeadowHud />} {...shared}>
          <Meadow />
        </Game>
      )}
      <aside className="panel maps">
        <FilePicker onPick={open}>Open a Tiled or LDtk map with its files</FilePicker>
        <FilePicker onPick={open} folder>
          Open a folder, or drop it here
        </FilePicker>
        {opened && (
          <>
            <select aria-label="Map" value={opened.path} onChange={({ target }) => open(opened.files, target.value)}>
              {opened.choices.map((path) => (
                <option key={path}>{path}</option>
              ))}
            </select>
            {opened.levels.length > 1 && (
              <select
                aria-label="Level"
                value={opened.level || opened.levels[0]}
                onChange={({ target }) => open(opened.files, opened.path, target.value)}
              >
                {opened.levels.map((level) => (
                  <option key={level}>{level}</option>
                ))}
              </select>
            )}
            <button onClick={() => setOpened(undefined)}>Back to the meadow</button>
          </>
        )}
      </aside>
    </DropZone>
  )
}
