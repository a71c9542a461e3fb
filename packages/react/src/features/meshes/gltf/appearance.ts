import { MeshRenderer, Part } from '#core'
import type { Rig } from '#core/features/meshes/skeleton/rig.js'
import type { View } from '../../../engine.js'
import type { PieceKey } from '../drawn-pieces.js'
import type { Appearance } from './drawing.js'
import type { GltfSource } from './gltf-source.js'
import { findMorphWeights } from './morph-weights.js'

/** A node's meshes take the `Material` of the nearest part above it that has one, or else their entity's. */
export function appearanceOf(view: View, rig: Rig, source: GltfSource, piece: PieceKey | undefined): Appearance {
  const { world, styler } = view
  const { index, parts, skeleton: posed } = rig
  const drawn = source.outline.skeleton
  const { visible, morphs, node: pieceName } = world.store(MeshRenderer).columns
  const owners = Array.from(drawn.names, (): number | undefined => index)
  const fill = (node: number | undefined, owner: number | undefined): void => {
    if (node !== undefined && node >= 0) owners.fill(owner, node, drawn.ends[node])
  }
  const drawnNodeOf = (node: number): number | undefined =>
    drawn === posed ? node : drawn.byName.get(posed.names[node])

  // Linked duplicates share a key, so its selection may name another node than this entity does.
  if (piece && pieceName[index] !== '') {
    owners.fill(undefined)
    fill(source.outline.findNode(pieceName[index]), index)
  }
  const shown = owners.map((owner) => owner !== undefined)
  for (const part of parts) if (styler?.keyAt(part.index)) fill(drawnNodeOf(part.node), part.index)
  const isPartVisible = world.store(Part).columns.visible
  for (const part of parts) if (!isPartVisible[part.index]) fill(drawnNodeOf(part.node), undefined)
  for (const name of piece ? world.store(MeshRenderer).columns.omit[index] : [])
    fill(source.outline.findNode(name), undefined)
  return {
    styleOwnerOf: (node) => (shown[node] ? owners[node] : undefined),
    isVisible: visible[index] !== 0,
    morphWeights: findMorphWeights(drawn, morphs[index]),
  }
}
