import { useEffect } from 'react'
import { useLatest } from '../bindings/hooks/use-latest.js'
import { usePlace } from '../bindings/world/place.js'
import type { CollisionDrawing } from './collision-overlay.js'
import { mountPanel } from './mount-panel.js'

/** How an `<Inspector>` starts. Each is read once, as it mounts; after that, use the panel's own switches. */
export interface InspectorProps {
  /** Starts as a title bar with the frame rate. Default false. */
  readonly collapsed?: boolean | undefined
  /** Starts with the Edit switch on: clicks in the view select, and do not reach the game. Default false. */
  readonly editing?: boolean | undefined
  /**
   * Starts with the Timeline keeping the last 30 seconds, within 64 MB. While it is off, nothing is recorded. Default
   * false.
   */
  readonly timeline?: boolean | undefined
  /** The collision drawings that start switched on. An unknown name throws `INVALID_OPTION`. Default: none. */
  readonly draw?: readonly CollisionDrawing[] | undefined
}

/**
 * A panel over the game's top right corner that shows and edits its world. Put it in `<Game>`, in its `hud`, or
 * anywhere under a `<WorldProvider>` that has a `<Stage>`. Each game on a page has its own panel, and `renderGame`
 * shows none. It refreshes four times a second and renders none of your components. Keys typed in it do not reach the
 * game. Leva puts its styles in the page's head, so inside a shadow root, such as a custom element's, the fields are
 * unstyled.
 *
 * **The tree.** Arrow keys move and fold, Home and End jump, and Escape deselects. An entity that is destroyed is
 * deselected. A search lists the entities that match every word: as their number, or as part of their name, of a group
 * or of a component, in any letter case. `#12` is only a number. A search is run again once a second.
 *
 * **Fields.** Enter, or leaving a field, writes it through `world.set`, so `onChange` hooks run. A field is not
 * refreshed while you are in it, and is written only if you changed it. An edit that does not fit is refused, with the
 * reason. A prop overwrites an edit only when its own value changes. The kinds of field take:
 *
 * - Numbers: a finite number, which may be outside the slider's range. Or drag the letter at the left, or press Up and
 *   Down. Each axis of a vector is edited alone, and the others keep their live values.
 * - `quat`: `x y z w`, which is normalised.
 * - `color`: a name such as `gold`, `#f80`, `rgb(…)`, `hsl(…)` or the picker. It shows as hex, and a blank one as
 *   black.
 * - `entityRef`: `#12`, the name of a living entity, or blank for none. In a `target`, a name stays a name.
 * - `object`: JSON, whose shape is not checked. More than 20,000 characters are not shown.
 *
 * **The view, while Edit is on.** Neither a click nor a drag of the gizmo reaches the game or locks the pointer. Any
 * other drag does, so cameras turn as usual. The selection has a box round all that it and its descendants draw, and a
 * light, a camera or an empty entity has a marker. The camera that you look through has no marker and no gizmo. With a
 * 2D camera the gizmo shows only the handles that lie in the picture. A drag teleports the entity, and holds it until
 * you let go. The keys 1, 2, 3, Escape and Delete need a selection. A key that the editor takes does not reach the
 * game, and a text field keeps all of its own. Without drei, Vite, esbuild and Turbopack build as usual, and webpack
 * with a warning.
 *
 * **Edits.** A reparented entity stays in place. References within a duplicated subtree lead to the copies. A duplicate
 * has components, names and groups, but not what only JSX holds: `onUpdate`, listeners and three.js children. A
 * component that another requires cannot be removed.
 *
 * **Undo.** It keeps 200 edits, and works for fields while Edit is off too. A drag or a slide is one edit. Moving the
 * camera, the time controls and `useDebugControls` are none. A step whose entity the game has destroyed, or whose
 * `<Scene>` has restarted, is skipped with a message. A scrub, a loaded save or any other restore empties Undo and
 * Redo.
 *
 * **Deleting.** A delete destroys, so `onRemove` hooks run. Its undo runs `onAdd` again and gives each entity its old
 * number, so every reference holds again. The JSX of a deleted `<Entity>` stays mounted with its React state, and
 * `onDestroy` is not called. Its updates and listeners do not run until the undo, and `useComponent` gives `undefined`
 * for it. A `useRenderLoop` or `useSystem` inside it still runs, so read the entity there with `world.tryGet`.
 *
 * **Dropped files.** A file that a model names is found in any letter case and any folder of the drop. An MD2 gets the
 * skin that it lists, or else the first. An image is one unit per pixel in 2D, and 2 units across in 3D. Several models
 * stand in a row, and of one model in several formats the first of GLB, glTF, MD2 and OBJ is used. Everything loads
 * before anything is added, so a bad file shows its error and changes nothing. A model that lacks only a texture or its
 * MTL is added, with a notice. A drop holds up to 64 models or images, 20,000 files, and 1 GiB a file. A page that
 * handles drops itself keeps them by calling `preventDefault()` on the event.
 *
 * A model lands on the level surface under the pointer, or else on free ground in sight, or else floats before the
 * camera. One whose longest side is under 0.25 or over 8 units is scaled to 2. A `FreeCamera`, and an `OrbitCamera`
 * with no `target`, move to frame it. Any other camera stays, and the model is put where that camera sees it.
 *
 * Only the game that got a drop sees its URLs, until it unmounts, and every other URL still goes to its `read`. A
 * second drop of one name gets a folder such as `imported/knight-2/`, so a changed file is never served from a cache.
 */
export function Inspector({ collapsed = false, editing = false, timeline = false, draw = [] }: InspectorProps): null {
  const { world } = usePlace('<Inspector>')
  const start = useLatest({ collapsed, editing, timeline, draw })
  useEffect(() => {
    if (typeof document !== 'undefined') return mountPanel(world, start.current)
  }, [world, start])
  return null
}
