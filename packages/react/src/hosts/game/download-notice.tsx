import type { CSSProperties, ReactNode } from 'react'
import { useFailedDownloadsOf } from '../../bindings/hooks/use-failed-downloads.js'
import { usePlace } from '../../bindings/world/place.js'

const NOTICE: CSSProperties = {
  position: 'absolute',
  inset: 12,
  zIndex: 20,
  boxSizing: 'border-box',
  width: 'fit-content',
  height: 'fit-content',
  maxWidth: 'min(440px, 100% - 24px)',
  maxHeight: 'calc(100% - 24px)',
  margin: 'auto',
  padding: '14px 18px',
  overflow: 'auto',
  overflowWrap: 'anywhere',
  borderRadius: 10,
  background: '#171b26',
  boxShadow: '0 0 0 1px #ffffff30, 0 6px 20px #0008',
  color: '#f1f4fb',
  colorScheme: 'dark',
  font: '14px/1.4 system-ui, sans-serif',
}
const BUTTON: CSSProperties = { minHeight: 44, marginRight: 8, padding: '0 16px', font: 'inherit', cursor: 'pointer' }

/** Tells the player that a download failed, and why. A game with an `onError` deals with missing files itself. */
export function DownloadNotice({ hasOnError }: { readonly hasOnError: boolean }): ReactNode {
  const { errors, needsReload, retry, skip } = useFailedDownloadsOf(usePlace('<Game>').world, !hasOnError)
  if (errors.length === 0) return null
  return (
    <div role="alert" style={NOTICE}>
      <strong>{errors.length === 1 ? 'A download failed' : `${errors.length} downloads failed`}</strong>
      <p style={{ margin: '6px 0 12px' }}>{errors[0].message}</p>
      <button type="button" style={BUTTON} onClick={retry}>
        {needsReload ? 'Reload and retry' : 'Retry'}
      </button>
      <button type="button" style={BUTTON} onClick={skip}>
        Play anyway
      </button>
    </div>
  )
}
