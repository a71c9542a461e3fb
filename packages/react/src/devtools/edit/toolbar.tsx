import type { Vec3Like } from '#core'
import type { ReactNode } from 'react'
import { Plane, Raycaster, Vector2, Vector3 } from 'three'
import { pickAt } from '../../render/picking/pick-at.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import type { Editor } from './editor.js'
import { TOOLS } from './shortcuts.js'

const TOOL_LABELS = ['Move', 'Rotate', 'Scale']
/** How far ahead of a perspective camera a new entity goes, where nothing is in the way. */
const NEW_ENTITY_DISTANCE = 5

/** The Edit switch, undo and redo, and the gizmo's tools. It stays in sight while the panel scrolls. */
export function Toolbar({ editor, children }: { readonly editor: Editor; readonly children: ReactNode }): ReactNode {
  const { isOn, tool, usesOwnAxes } = editor.settings
  const toUndo = editor.history.done.at(-1)
  const toRedo = editor.history.undone.at(-1)
  return (
    <>
      <div className="pi-buttons">
        <button
          type="button"
          aria-pressed={isOn}
          title="Select and move things in the view"
          onClick={() => editor.choose({ isOn: !isOn })}
        >
          Edit
        </button>
        <button
          type="button"
          disabled={!toUndo}
          title={toUndo && `Undo ${toUndo.label} (Ctrl+Z)`}
          onClick={() => editor.undo()}
        >
          Undo
        </button>
        <button
          type="button"
          disabled={!toRedo}
          title={toRedo && `Redo ${toRedo.label} (Ctrl+Shift+Z)`}
          onClick={() => editor.redo()}
        >
          Redo
        </button>
      </div>
      {isOn && (
        <div className="pi-buttons">
          {TOOLS.map((each, position) => (
            <button
              key={each}
              type="button"
              aria-pressed={each === tool}
              title={`Key ${position + 1}`}
              onClick={() => editor.choose({ tool: each })}
            >
              {TOOL_LABELS[position]}
            </button>
          ))}
          <button
            type="button"
            aria-pressed={usesOwnAxes}
            title="Use the entity's axes, not the world's"
            onClick={() => editor.choose({ usesOwnAxes: !usesOwnAxes })}
          >
            Local
          </button>
        </div>
      )}
      <div hidden={!isOn}>{children}</div>
      {isOn && editor.gizmoNotice && <p role="status">{editor.gizmoNotice}</p>}
      {editor.notice && <p role="alert">{editor.notice}</p>}
    </>
  )
}

/** The buttons under the tree. */
export function TreeButtons({ editor, view }: { readonly editor: Editor; readonly view: ViewInternals }): ReactNode {
  const hasNone = editor.selection.entity === undefined
  return (
    <div className="pi-buttons pi-row">
      <button type="button" onClick={() => editor.addEntity(middleOf(view))}>
        New
      </button>
      <button type="button" disabled={hasNone} title="Ctrl+D" onClick={() => editor.duplicateSelected()}>
        Duplicate
      </button>
      <button type="button" disabled={hasNone} title="Delete key" onClick={() => editor.deleteSelected()}>
        Delete
      </button>
    </div>
  )
}

/** A point in the middle of the view: on what is drawn there, or in 2D on the plane through the origin. */
function middleOf(view: ViewInternals): Vec3Like {
  const { camera } = view
  const caster = new Raycaster()
  caster.setFromCamera(new Vector2(), camera)
  const { ray } = caster
  if ('isOrthographicCamera' in camera) return new Plane(ray.direction).projectPoint(ray.origin, new Vector3())
  return pickAt(view, 0, 0)?.point ?? ray.at(NEW_ENTITY_DISTANCE, new Vector3())
}
