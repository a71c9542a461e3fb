import { defineService, excerpt, listNames, PlaysetError, type Entity, type World } from '../../engine.js'
import type { GltfFile, GltfSelection } from '../../formats.js'
import { ModelHooks } from './model-hooks.js'

/** An error lists at most this many names. */
const MAX_LISTED = 100
/** A longer URL, such as a data URL, is cut short in an error. */
const MAX_URL_LENGTH = 200

/** A piece of a model, by the fields of a `MeshRenderer`. */
export interface ModelPiece {
  /** The URL of the model. */
  readonly src: string
  /** The name of a node, or `''` for the whole scene. */
  readonly node: string
  /** The names of the nodes to leave out. */
  readonly omit: readonly string[]
}

const ReportedNodes = /* @__PURE__ */ defineService('playset/ReportedNodes', { create: () => new Set<string>() })

/**
 * Finds the nodes that an entity names in a file, which is `undefined` for a model that is not glTF. An unknown name is
 * reported as `UNKNOWN_NODE`, once for the world. Gives `undefined` if `node` is unknown.
 */
export function selectModelPiece(
  world: World,
  entity: Entity,
  file: GltfFile | undefined,
  { src, node, omit }: ModelPiece,
): GltfSelection | undefined {
  function find(name: string): number | undefined {
    const index = file?.nodesByName.get(name)
    if (index === undefined) reportUnknown(world, entity, file, src, name)
    return index
  }

  // For a moment after `src` changes, the names that `ModelNodes` gave are still those of the file before.
  const isListed = world.tryService(ModelHooks)?.nodeLists?.has(entity)
  const omitted = new Set(omit.flatMap((name) => (isListed ? file?.nodesByName.get(name) : find(name)) ?? []))
  if (node === '') return { omit: omitted }
  const index = find(node)
  return index === undefined ? undefined : { node: index, omit: omitted }
}

function reportUnknown(world: World, entity: Entity, file: GltfFile | undefined, src: string, name: string): void {
  const reported = world.service(ReportedNodes)
  const key = `${src} ${name}`
  if (reported.has(key)) return
  reported.add(key)
  const listed = file && listNames([...file.nodesByName.keys()], MAX_LISTED)
  const fix = listed ? `Use one of: ${listed}.` : 'Export it as glTF, with its objects as nodes.'
  const label = src.length > MAX_URL_LENGTH ? excerpt(src) : src
  const message = `${label} has no node ${excerpt(name)} for ${world.describe(entity)}. ${fix}`
  world.report(new PlaysetError('UNKNOWN_NODE', message, { entity, url: src }))
}
