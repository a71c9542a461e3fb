import { useState, type DragEvent, type ReactNode } from 'react'
import { droppedFiles, pickedFiles, type FilesByPath } from './dropped-files.js'
import './drop-zone.css'

interface DropZoneProps {
  /** The promise rejects if a folder cannot be read. */
  readonly onDrop: (files: Promise<FilesByPath>) => unknown
  /** What went wrong with the last files, or ''. */
  readonly problem: string
  readonly children: ReactNode
}

/** A page that takes dropped files and folders. */
export function DropZone({ onDrop, problem, children }: DropZoneProps): ReactNode {
  const [isDraggedOver, setIsDraggedOver] = useState(false)

  function drag(event: DragEvent): void {
    event.preventDefault()
    setIsDraggedOver(event.type === 'dragover')
    if (event.type === 'drop') onDrop(droppedFiles(event.dataTransfer))
  }

  return (
    <div className="viewer" data-dragged-over={isDraggedOver} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
      {children}
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
    </div>
  )
}

interface FilePickerProps {
  readonly onPick: (files: FilesByPath) => unknown
  /** Picks a whole folder. */
  readonly folder?: boolean
  readonly children: ReactNode
}

export function FilePicker({ onPick, folder, children }: FilePickerProps): ReactNode {
  return (
    <label className="picker">
      <input
        type="file"
        multiple
        {...(folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          onPick(pickedFiles(target.files))
          // Or picking the same file again would go unnoticed.
          target.value = ''
        }}
      />
      {children}
    </label>
  )
}
