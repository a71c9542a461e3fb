import { selectModelPiece, type Entity, type ModelPiece, type World } from '#core'
import type { GltfSelection } from '#core/formats.js'
import type { ModelSource } from './model-asset.js'
import { splitVariantUrl } from './variant-url.js'

/** Some of the nodes of the model at `src`. With no `selection` it draws nothing, and only keeps the file loaded. */
export interface PieceKey {
  /** Unique in the view. */
  readonly id: number
  readonly src: string
  readonly selection: GltfSelection | undefined
}

interface FileKeys {
  /** Stands for every piece until the file has loaded, and then for those that it does not have. */
  readonly nothing: PieceKey
  /** It is weak, since `MeshDrawer` decides how long a file stays loaded. */
  source?: WeakRef<ModelSource>
  readonly byName: Map<string, PieceKey | string>
  readonly byContent: Map<string, PieceKey>
}

/** Gives the pieces of models their keys in a view. Pieces that look the same have one key, and so share a batch. */
export class DrawnPieces {
  readonly #files = new Map<string, FileKeys>()
  #lastId = 0

  constructor(private readonly world: World) {}

  /** Has `addSource` take note of a file. */
  expect(src: string): void {
    if (this.#files.has(src)) return
    const nothing = { id: this.#nextId(), src, selection: undefined }
    this.#files.set(src, { nothing, byName: new Map(), byContent: new Map() })
  }

  /** Says whether the keys of the file's pieces have changed. */
  addSource(src: string, source: ModelSource): boolean {
    const keys = this.#files.get(src)
    if (!keys || keys.source?.deref() === source) return false
    keys.source = new WeakRef(source)
    keys.byName.clear()
    keys.byContent.clear()
    return true
  }

  /** The key is the URL where the piece is the whole model. */
  keyOf(entity: Entity, piece: ModelPiece): PieceKey | string {
    const { src, node, omit } = piece
    this.expect(src)
    const keys = this.#files.get(src)!
    const source = keys.source?.deref()
    if (!source) return keys.nothing
    const name = JSON.stringify([node, omit])
    if (!keys.byName.has(name)) keys.byName.set(name, this.#find(keys, source, entity, piece))
    return keys.byName.get(name)!
  }

  #nextId(): number {
    this.#lastId++
    return this.#lastId
  }

  #find(
    { nothing, byContent }: FileKeys,
    { pieces }: ModelSource,
    entity: Entity,
    piece: ModelPiece,
  ): PieceKey | string {
    const selection = selectModelPiece(this.world, entity, pieces?.file, {
      ...piece,
      src: splitVariantUrl(piece.src).src,
    })
    if (!selection) return nothing
    if (!pieces) return piece.src
    const content = pieces.keyOf(selection)
    if (!byContent.has(content)) byContent.set(content, { id: this.#nextId(), src: piece.src, selection })
    return byContent.get(content)!
  }
}
