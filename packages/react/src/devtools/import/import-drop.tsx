import { useCallback, useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react'
import { createPortal } from 'react-dom'
import { messageOf, type Entity } from '#core'
import { useLatest } from '../../bindings/hooks/use-latest.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import type { Selection } from '../selection.js'
import { boxOf } from '../view-box.js'
import { pickedFiles, type FilesByPath } from './dropped-files.js'
import { importFiles } from './import-files.js'
import { ImportNotice, type Notice } from './import-notice.js'
import type { ViewPoint } from './place-assets.js'
import { listenForDrops } from './listen-for-drops.js'

interface ImportDropProps {
  readonly view: ViewInternals
  readonly selection: Selection
  /** Told of each entity that a drop makes. */
  readonly onAdded?: ((entity: Entity) => void) | undefined
}

const HINT: CSSProperties = {
  position: 'absolute',
  inset: 8,
  zIndex: 11,
  display: 'grid',
  placeItems: 'center',
  border: '2px dashed #6aa5ff',
  borderRadius: 8,
  background: '#171b2699',
  color: '#f1f4fb',
  font: '600 16px system-ui, sans-serif',
  pointerEvents: 'none',
}

/** Adds the models and images that are dropped on the view, or chosen with its button. */
export function ImportDrop({ view, selection, onAdded }: ImportDropProps): ReactNode {
  const [isHovered, setHovered] = useState(false)
  const [notice, setNotice] = useState<Notice>()
  const picker = useRef<HTMLInputElement>(null)
  const latest = useLatest({ selection, onAdded })
  /** Drops are imported one after another. The signal aborts them when the component unmounts. */
  const queue = useRef<{ last: Promise<void>; signal: AbortSignal }>(null)

  const add = useCallback(
    (files: Promise<FilesByPath>, at?: ViewPoint): void => {
      const { last, signal } = queue.current!
      const onProgress = (file: string, progress: number): void => setNotice({ title: `Loading ${file}`, progress })
      async function run(): Promise<void> {
        const [listed] = await Promise.allSettled([files, last])
        if (listed.status === 'rejected') throw listed.reason
        const { entities, problems, advice } = await importFiles(view, listed.value, { at, onProgress, signal })
        for (const entity of entities) latest.current.onAdded?.(entity)
        if (entities.length > 0) latest.current.selection.select(entities[0])
        const names = entities.map((entity) => view.world.nameOf(entity)).join(', ')
        setNotice({ title: entities.length > 0 ? `Added ${names}` : 'Nothing was added', problems, advice })
      }
      onProgress('files', 0)
      queue.current!.last = run().catch((thrown: unknown) =>
        setNotice({ title: 'Nothing was added', problems: [messageOf(thrown)] }),
      )
    },
    [view, latest],
  )

  useEffect(() => {
    const lifetime = new AbortController()
    queue.current = { last: Promise.resolve(), signal: lifetime.signal }
    const stop = listenForDrops(view, { onHover: setHovered, onDrop: add })
    return () => {
      stop()
      lifetime.abort()
    }
  }, [view, add])

  const box = boxOf(view)
  return (
    <div className="pi-buttons pi-toggles pi-import">
      <button type="button" title="Or drop files or a folder on the view" onClick={() => picker.current?.click()}>
        Add a model or image…
      </button>
      <input
        ref={picker}
        type="file"
        aria-label="Files to add"
        multiple
        hidden
        onChange={({ target }) => {
          if (target.files?.length) add(Promise.resolve(pickedFiles(target.files)))
          // Clearing the input lets the same file be chosen again.
          target.value = ''
        }}
      />
      {box && isHovered && createPortal(<div style={HINT}>Drop to add to the scene</div>, box)}
      {box && notice && createPortal(<ImportNotice notice={notice} onClose={() => setNotice(undefined)} />, box)}
    </div>
  )
}
