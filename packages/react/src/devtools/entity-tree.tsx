import {
  useEffect,
  useEffectEvent,
  useId,
  useReducer,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react'
import type { Entity } from '#core'
import { storesAt } from '#core/kernel/ecs/registry.js'
import type { Editor } from './edit/editor.js'
import { useTreeDrag } from './edit/use-tree-drag.js'
import type { EntityRows } from './entity-rows.js'
import { shortName } from './short-name.js'

const ROW_HEIGHT = 20
const VISIBLE_ROWS = 8
const MAX_INDENT = 10
/** Browsers limit an element's height. In a list that would be taller, each pixel of scrolling passes more rows. */
const MAX_HEIGHT = 8_000_000

const LIST_MILLISECONDS = 250
/** A search reads every name, so its matches are renewed less often. */
const SEARCH_MILLISECONDS = 1000

interface TreeProps {
  readonly rows: EntityRows
  readonly editor: Editor
}

/** A search box and the entity tree, of which only the rows in view are in the DOM. */
export function EntityTree({ rows, editor }: TreeProps): ReactNode {
  const { world } = rows
  const { selection } = editor
  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const [scrollTop, setScrollTop] = useState(0)
  const [searches, noteSearch] = useReducer((count: number) => count + 1, 0)
  const [, redraw] = useReducer((count: number) => count + 1, 0)

  useEffect(() => {
    const update = (): void => {
      rows.update()
      redraw()
    }
    if (searches === 0) update()
    const timer = setInterval(update, rows.isSearching ? SEARCH_MILLISECONDS : LIST_MILLISECONDS)
    return () => clearInterval(timer)
  }, [rows, searches])

  const layout = scrollLayout(rows.count)
  const top = Math.min(scrollTop, layout.maxScroll)
  const position = top / layout.pixelsPerRow
  const first = Math.floor(position)
  const inView = Array.from({ length: Math.min(VISIBLE_ROWS + 1, rows.count - first) }, (_, i) => first + i)

  function scrollTo(row: number): void {
    const { pixelsPerRow } = scrollLayout(rows.count)
    // The scroll waits a frame, until the list has its new height.
    requestAnimationFrame(() => scroller.current?.scrollTo({ top: row * pixelsPerRow }))
  }

  /** Opens the tree down to an entity, and scrolls to it unless it is in view. */
  function reveal(entity: Entity | undefined): void {
    if (entity && world.isAlive(entity) && !rows.isSearching) rows.reveal(entity)
    rows.update()
    redraw()
    const row = rows.rowOf(entity)
    if (row >= 0 && row < position) scrollTo(row)
    else if (row > position + VISIBLE_ROWS - 1) scrollTo(row - VISIBLE_ROWS + 1)
  }

  const drag = useTreeDrag(editor, reveal)
  const revealSelected = useEffectEvent(() => reveal(selection.entity))
  useEffect(() => {
    revealSelected()
    return selection.subscribe(() => revealSelected())
  }, [selection])

  function search(text: string): void {
    const { entity } = selection
    rows.search = text
    if (entity && !rows.isSearching) rows.reveal(entity)
    rows.update()
    noteSearch()
    scrollTo(rows.isSearching ? 0 : Math.max(0, rows.rowOf(entity) - 2))
  }

  function setOpen(entity: Entity, open: boolean): void {
    rows.setOpen(entity, open)
    rows.update()
    redraw()
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event
    const { entity } = selection
    const row = rows.rowOf(entity)
    const moves: Partial<Record<string, number>> = {
      ArrowDown: row + 1,
      ArrowUp: row - 1,
      Home: 0,
      End: rows.count - 1,
    }
    const next = moves[key]
    if (next !== undefined) {
      if (next >= 0 && next < rows.count) selection.select(rows.entityAt(next))
    } else if (entity && (key === 'ArrowRight' || key === 'ArrowLeft')) setOpen(entity, key === 'ArrowRight')
    else if (key === 'Escape') selection.select(undefined)
    else return
    event.preventDefault()
  }

  function renderRow(row: number): ReactNode {
    const entity = rows.entityAt(row)
    const index = world.entities.indexOf(entity)
    if (index < 0) return <div key={entity} style={{ height: ROW_HEIGHT }} />
    const depth = rows.depthAt(row)
    const canOpen = !rows.isSearching && world.hierarchy.firstChild(index) >= 0
    const isOpen = rows.isOpen(entity)
    const components = storesAt(world.registry, index).filter((store) => store !== world.registry.base)
    return (
      <div
        key={entity}
        id={`${id}${entity}`}
        role="treeitem"
        aria-level={depth + 1}
        aria-selected={entity === selection.entity}
        aria-expanded={canOpen ? isOpen : undefined}
        style={{ height: ROW_HEIGHT, paddingLeft: 4 + Math.min(depth, MAX_INDENT) * 10 }}
        onClick={() => selection.select(entity)}
        {...drag.propsFor(entity)}
      >
        <i className={canOpen ? 'pi-arrow' : undefined} onClick={() => canOpen && setOpen(entity, !isOpen)} />
        <b>{world.nameOf(entity)}</b>
        <span>{components.map(({ definition }) => shortName(definition.name)).join(' ')}</span>
        <small>#{entity}</small>
      </div>
    )
  }

  return (
    <>
      <div className="pi-search">
        <input
          type="search"
          aria-label="Search entities"
          placeholder="name, #number, group, component"
          spellCheck={false}
          value={rows.search}
          onChange={(event) => search(event.target.value)}
        />
        {rows.isSearching && <span>{rows.count.toLocaleString('en')} found</span>}
      </div>
      <div
        ref={scroller}
        role="tree"
        aria-label="Entities"
        aria-activedescendant={selection.entity ? `${id}${selection.entity}` : undefined}
        tabIndex={0}
        style={{ maxHeight: VISIBLE_ROWS * ROW_HEIGHT }}
        onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: layout.height, overflow: 'clip' }}>
          <div style={{ position: 'relative', top: top - (position - first) * ROW_HEIGHT }}>
            {inView.map(renderRow)}
          </div>
        </div>
      </div>
      {drag.isDragging && (
        <div className="pi-top-level" {...drag.propsFor(0)}>
          Drop here for the top level
        </div>
      )}
    </>
  )
}

function scrollLayout(count: number): { height: number; maxScroll: number; pixelsPerRow: number } {
  const height = Math.min(count * ROW_HEIGHT, MAX_HEIGHT)
  const maxScroll = Math.max(0, height - VISIBLE_ROWS * ROW_HEIGHT)
  return { height, maxScroll, pixelsPerRow: maxScroll > 0 ? maxScroll / (count - VISIBLE_ROWS) : ROW_HEIGHT }
}
