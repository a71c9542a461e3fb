import type { ViewInternals } from '../../render/view/view-internals.js'
import { boxOf } from '../view-box.js'
import { droppedFiles, type FilesByPath } from './dropped-files.js'
import type { ViewPoint } from './place-assets.js'

interface DropHandlers {
  /** Told whether files are held over the view. */
  readonly onHover: (isOver: boolean) => void
  readonly onDrop: (files: Promise<FilesByPath>, at: ViewPoint | undefined) => void
}

/**
 * Listens for files that are dropped on a view, unless the page handles them. Returns a function that stops listening.
 */
export function listenForDrops(view: ViewInternals, { onHover, onDrop }: DropHandlers): () => void {
  const box = boxOf(view)
  const page = box?.ownerDocument.defaultView
  if (!box || !page) return () => {}

  const handle = (event: DragEvent): void => {
    const { dataTransfer, type } = event
    const path = event.composedPath()
    const target = path[0] as Element
    const hasFiles = !!dataTransfer?.types.includes('Files')
    const targetAcceptsDrop = target.matches?.(hasFiles ? 'input[type=file]' : 'input, textarea, [contenteditable]')
    const isOurs = path.includes(box) && !event.defaultPrevented && !targetAcceptsDrop
    onHover(isOurs && hasFiles && type === 'dragover')
    if (!isOurs || type === 'dragleave' || !(hasFiles || dataTransfer?.types.includes('text/uri-list'))) return
    // Without this, the browser would navigate away from the game to the file or the link.
    event.preventDefault()
    if (type !== 'drop' || !hasFiles) return
    const canvas = view.renderer.domElement
    const { left, top, width, height } = canvas.getBoundingClientRect()
    const at = { x: ((event.clientX - left) / width) * 2 - 1, y: 1 - ((event.clientY - top) / height) * 2 }
    const isOnCanvas = Math.abs(at.x) < 1 && Math.abs(at.y) < 1 && !target.closest?.('.playset-inspector')
    onDrop(droppedFiles(dataTransfer!), isOnCanvas ? at : undefined)
  }

  // The listeners are on the window, so that the page's own handlers run first.
  const stop = new AbortController()
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    page.addEventListener(type, handle, { signal: stop.signal })
  }
  return () => stop.abort()
}
