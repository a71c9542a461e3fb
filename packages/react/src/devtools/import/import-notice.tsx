import type { CSSProperties, ReactNode } from 'react'

/** How a drop is going, or how it went. */
export interface Notice {
  readonly title: string
  /** From 0 to 1, while it loads. */
  readonly progress?: number
  readonly problems?: readonly string[]
  readonly advice?: readonly string[]
}

const CARD: CSSProperties = {
  position: 'absolute',
  left: 8,
  bottom: 8,
  zIndex: 11,
  boxSizing: 'border-box',
  width: 320,
  maxWidth: 'calc(100% - 16px)',
  maxHeight: '50%',
  padding: '8px 10px',
  overflow: 'hidden auto',
  overflowWrap: 'anywhere',
  borderRadius: 8,
  background: '#171b26',
  color: '#a3abc0',
  boxShadow: '0 0 0 1px #ffffff14, 0 6px 20px #0006',
  font: "11px/15px ui-monospace, SFMono-Regular, Menlo, 'Roboto Mono', monospace",
  textAlign: 'left',
}
const CLOSE: CSSProperties = { float: 'right', padding: '0 2px', border: 0, background: 'none', color: 'inherit' }

/** A card on the view, so that it is seen while the panel is closed. */
export function ImportNotice({
  notice,
  onClose,
}: {
  readonly notice: Notice
  readonly onClose: () => void
}): ReactNode {
  const { title, progress, problems = [], advice = [] } = notice
  return (
    <section aria-label="Import" data-playset-ignore-input="" style={CARD}>
      {progress === undefined && (
        <button type="button" aria-label="Close" style={CLOSE} onClick={onClose}>
          ×
        </button>
      )}
      <div role="status" style={{ color: '#f1f4fb' }}>
        {title}
      </div>
      {progress !== undefined && <progress value={progress} style={{ width: '100%' }} />}
      {problems.map((problem) => (
        <div key={problem} role="alert" style={{ marginTop: 4, color: '#ff8f85' }}>
          {problem}
        </div>
      ))}
      {advice.map((line) => (
        <div key={line} style={{ marginTop: 4 }}>
          {line}
        </div>
      ))}
    </section>
  )
}
