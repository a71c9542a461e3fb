import { useRef, useState, type CSSProperties, type ReactNode } from 'react'
import { messageOf, type Entity } from '#core'
import type { ViewInternals } from '../../render/view/view-internals.js'
import type { Selection } from '../selection.js'
import type { writeJsx } from './write-jsx.js'

interface CopyJsxProps {
  readonly view: ViewInternals
  readonly selection: Selection
}

interface Outcome {
  readonly message: string
  readonly isError?: boolean
  /** The source code, if the clipboard refused it. */
  readonly source?: string
}

const TEXT_BOX: CSSProperties = {
  display: 'block',
  boxSizing: 'border-box',
  width: 'calc(100% - 20px)',
  margin: '0 10px 6px',
  font: 'inherit',
  lineHeight: '15px',
  resize: 'vertical',
}

/** Buttons that copy the selection, or the scene, as source code. */
export function CopyJsx({ view, selection }: CopyJsxProps): ReactNode {
  const [outcome, setOutcome] = useState<Outcome>()
  const writer = useRef<typeof writeJsx>(null)

  /**
   * The writer imports every feature, so it is loaded on demand. Hovering preloads it, since Safari refuses a clipboard
   * write that comes long after the click.
   */
  async function loadWriter(): Promise<typeof writeJsx> {
    const loaded = await import('./write-jsx.js')
    writer.current = loaded.writeJsx
    return loaded.writeJsx
  }

  const preload = (): void => void loadWriter().catch(() => {})

  async function copy(root: Entity | undefined): Promise<void> {
    let source: string | undefined
    try {
      source = (writer.current ?? (await loadWriter()))(view.world, root)
      await navigator.clipboard.writeText(source)
      setOutcome({ message: `Copied ${(source.split('\n').length - 1).toLocaleString('en')} lines of JSX.` })
    } catch (thrown) {
      if (source === undefined) setOutcome({ message: messageOf(thrown), isError: true })
      else setOutcome({ message: 'The browser refused the clipboard. Copy it from here:', source })
    }
  }

  return (
    <div role="group" aria-label="Copy as JSX" onPointerEnter={preload} onFocus={preload}>
      <div className="pi-buttons pi-toggles">
        <button type="button" onClick={() => void copy(undefined)}>
          Copy scene as JSX
        </button>
        {selection.entity !== undefined && (
          <button type="button" onClick={() => void copy(selection.entity)}>
            Copy as JSX
          </button>
        )}
      </div>
      {outcome && <p role={outcome.isError ? 'alert' : 'status'}>{outcome.message}</p>}
      {outcome?.source && (
        <textarea
          key={outcome.source}
          aria-label="JSX source"
          value={outcome.source}
          rows={10}
          wrap="off"
          style={TEXT_BOX}
          readOnly
          autoFocus
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
    </div>
  )
}
