import type { Entity } from '#core'
import { useEffect, useState, type DragEvent, type HTMLAttributes } from 'react'
import type { Editor } from './editor.js'
import { reparent } from './edits.js'

type RowProps = HTMLAttributes<HTMLElement> & { 'data-drop'?: boolean }

interface TreeDrag {
  readonly isDragging: boolean
  /** The props of an entity's row. Entity 0 stands for the drop target of the top level. */
  propsFor(entity: Entity): RowProps
}

/** Reparenting by dragging one row onto another. */
export function useTreeDrag(editor: Editor, onDropped: (entity: Entity) => void): TreeDrag {
  const { world } = editor
  const [dragged, setDragged] = useState<Entity>()
  const [over, setOver] = useState<Entity>()

  useEffect(() => {
    if (dragged === undefined) return
    // A row that has scrolled out of the DOM gets no `dragend`.
    const end = (): void => setDragged(undefined)
    addEventListener('pointerdown', end, true)
    return () => removeEventListener('pointerdown', end, true)
  }, [dragged])

  function propsFor(entity: Entity): RowProps {
    if (!editor.settings.isOn) return {}
    const accept = (event: DragEvent): void => {
      if (dragged === undefined) return
      event.preventDefault()
      setOver(entity)
    }
    return {
      draggable: entity !== 0,
      'data-drop': dragged !== undefined && dragged !== entity && over === entity,
      onDragStart({ dataTransfer }) {
        dataTransfer.setData('application/x-playset-entity', String(entity))
        dataTransfer.effectAllowed = 'move'
        setDragged(entity)
      },
      onDragEnd: () => setDragged(undefined),
      onDragEnter: accept,
      onDragOver: accept,
      onDragLeave: () => setOver(undefined),
      onDrop(event) {
        if (dragged === undefined) return
        event.preventDefault()
        setDragged(undefined)
        if (dragged === entity) return
        editor.attempt(() => reparent(world, dragged, entity || undefined))
        onDropped(dragged)
      },
    }
  }
  return { isDragging: dragged !== undefined, propsFor }
}
