import type { AssetType } from '../../kernel/assets/asset-type.js'
import type { EntityContext } from '../../kernel/ecs/definitions.js'
import type { Schema, Values } from '../../kernel/ecs/schema.js'
import type { ClipSet } from './clips.js'

/** What a `ClipSource` is asked. */
export interface ClipRequest<S extends Schema, File> extends EntityContext {
  /** The values of the entity's component. They are lent for this call. */
  readonly values: Readonly<Values<S>>
  /** `undefined` where it failed to load, which has been reported, or where there is none. */
  readonly file: File | undefined
  /** The files that `otherFiles` named, in the same way. */
  readonly otherFiles: readonly (File | undefined)[]
  /** Reports a clip that cannot be used as `INVALID_CLIP`, once however many entities have the problem. */
  readonly report: (problem: string) => void
}

/** How a component with a `src` field gets the clips that its entity's `Animator` plays. See `withClips`. */
export interface ClipSource<S extends Schema, File> {
  /** The kind of file that `src` names. */
  readonly asset: AssetType<File>
  /** Whether the clips are in that file. Default: wherever `src` is not empty. */
  readsFile?(src: string, context: EntityContext): boolean
  /** Has `readsFile` asked again when the `Animator` gets another `clip` or `blends`, for a file that few clips need. */
  readonly followsAnimator?: boolean
  /** What messages call the owner of the clips where `src` is empty. */
  nameWithoutFile?(values: Readonly<Values<S>>): string
  /** The URLs of further files of the same kind that hold clips. List the fields that name them in `reloadOn`. */
  otherFiles?(values: Readonly<Values<S>>): readonly string[]
  /** Has `clipsOf` asked also where no file is read, as for a sprite whose clips are given as props. */
  readonly hasClipsWithoutFile?: boolean
  /**
   * Lets the game run while the file loads, unless the entity has an `Animator`. For a component that does not require
   * one. An `Animator` that is added later gets the clips as if the file had been asked for then.
   */
  readonly holdsOnlyForAnimator?: boolean
  /** The fields besides `src` that the clips depend on. */
  readonly reloadOn?: readonly (keyof S & string)[]
  /** Called once the file has loaded or failed. `undefined` leaves the `Animator` as it is. */
  clipsOf(request: ClipRequest<S, File>): ClipSet | undefined
}
