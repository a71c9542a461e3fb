import {
  byAge,
  excerpt,
  listNames,
  nearestName,
  PlaysetError,
  POSE_SIZE,
  savedRows,
  type ComponentStore,
  type ErrorCode,
  type World,
} from '../../../engine.js'
import { MeshRenderer } from '../mesh-renderer.js'
import { mayBeGltf } from '../model-file.js'
import { plainName } from './bone-matches.js'
import type { ModifierKind } from './pose-modifier.js'
import type { Rig, RigModifier, RigPart } from './rig.js'
import { findPartNode, CHANNELS, withAncestors, type Skeleton } from './skeleton.js'
import { TickValues } from './tick-values.js'

/** An error lists at most this many names. */
const MAX_LISTED = 100
/** A longer URL, such as a data URL, is cut short in an error. */
const MAX_URL_LENGTH = 200

/** Finds the nodes of a model's parts and binds its modifiers. What is wrong with them waits for `reportProblems`. */
export class RigBuilder {
  /** By the name of the component. */
  readonly kinds = new Map<string, ModifierKind>()
  /** By the index of the model, and then by a key that a crowd with the same mistake shares. */
  readonly #problems = new Map<number, Map<string, PlaysetError>>()
  readonly #reported = new Set<string>()

  constructor(
    private readonly world: World,
    private readonly parts: ComponentStore<{ name: string }>,
  ) {}

  /** The entity indices of the parts directly inside an entity. */
  partsIn(model: number): number[] {
    const { hierarchy } = this.world
    const found: number[] = []
    for (let child = hierarchy.firstChild(model); child >= 0; child = hierarchy.nextSibling(child)) {
      if (this.parts.has(child)) found.push(child)
    }
    return found
  }

  /** Whether an entity has a modifier that is for its own model. One on a `Part` is for its parent's. */
  hasOwnModifier(model: number): boolean {
    return (
      !this.parts.has(model) && [...this.kinds.values()].some(({ component }) => this.world.store(component).has(model))
    )
  }

  build(model: number, partIndices: readonly number[], bare: Rig | undefined): Rig | undefined {
    const { at } = this.world.entities
    const { name } = this.parts.columns
    this.#problems.delete(model)
    if (!bare) {
      // A glTF model that failed to load has had an error of its own. One that still loads is checked when it has.
      if (mayBeGltf(this.#srcOf(model))) return undefined
      for (const index of partIndices) this.noteMissingModel(model, index)
      if (this.hasOwnModifier(model)) this.#note(model, model, 'INVALID_RIG', 'no model', NO_MODEL_FOR_MODIFIER)
      return undefined
    }
    const { skeleton } = bare
    const parts = partIndices
      .flatMap((index) => {
        const node = this.#findNode(model, index, skeleton, name[index])
        return node === undefined ? [] : { entity: at[index], index, node, transform: this.#transformOf(index) }
      })
      .toSorted((a, b) => a.node - b.node || byAge(a.entity, b.entity))
    const holders = this.parts.has(model) ? parts : [{ index: model, node: -1 }, ...parts]
    const modifiers = this.#bindModifiers(model, holders, skeleton)
    const asked = [...parts.map(({ node }) => node), ...modifiers.flatMap(({ bound }) => bound.nodes)]
    return { ...bare, parts, modifiers, nodes: withAncestors(skeleton, asked) }
  }

  /** `model` is the part's parent, or -1. */
  noteMissingModel(model: number, part: number): void {
    const name = this.parts.columns.name[part]
    const message = `The part "${name}" has no model. Put it directly inside an entity whose MeshRenderer has a glTF src.`
    this.#note(model, part, 'UNKNOWN_PART', name, message)
  }

  /** Called before a tick, by when a model and its parts have both been changed. */
  reportProblems(): void {
    if (this.#problems.size === 0) return
    const problems = [...this.#problems.values()].flatMap((own) => [...own])
    this.#problems.clear()
    for (const [key, error] of problems) {
      if (this.#reported.has(key)) continue
      this.#reported.add(key)
      this.world.report(error)
    }
  }

  #bindModifiers(
    model: number,
    holders: readonly Pick<RigPart, 'index' | 'node'>[],
    skeleton: Skeleton,
  ): RigModifier[] {
    const { world } = this
    const kinds = [...this.kinds.keys()].sort().map((name) => this.kinds.get(name)!)
    return holders
      .flatMap((holder) =>
        kinds
          .filter(({ component }) => world.store(component).has(holder.index))
          .map((kind) => ({ ...holder, ...kind })),
      )
      .toSorted((a, b) => (a.modifier.order ?? 0) - (b.modifier.order ?? 0))
      .flatMap(({ index, node, component, modifier }) => {
        const entity = world.entities.at[index]
        const findNode = (name: string): number | undefined => this.#findNode(model, index, skeleton, name)
        const report = (problem: string): undefined => {
          const message = `On ${world.describe(entity)}, with ${this.#fileOf(model)}: ${problem}`
          this.#note(model, index, 'INVALID_RIG', problem, message)
        }
        const bound = modifier.bind({ world, entity, index, skeleton, node, findNode, report })
        if (!bound) return []
        const values = new TickValues(bound.size, (out) => bound.read(out))
        return { index, bound, values, savedRows: savedRows(world, component) }
      })
  }

  #transformOf(index: number): TickValues {
    const { poses } = this.world
    const { columns } = poses
    function read(out: Float64Array): void {
      poses.refreshQuaternion(index)
      for (let i = 0; i < POSE_SIZE; i++) out[i] = columns[i][index]
    }
    return new TickValues(POSE_SIZE, read, CHANNELS.rotation.offset)
  }

  #findNode(model: number, asker: number, skeleton: Skeleton, name: string): number | undefined {
    const node = findPartNode(skeleton, name)
    if (node !== undefined) return node
    const { byName } = skeleton
    const listed = listNames([...byName.keys()], MAX_LISTED)
    const near =
      [...byName.keys()].find((known) => plainName(known) === plainName(name)) ?? nearestName(name, [...byName.keys()])
    const guess = near === undefined ? '' : `Did you mean "${near}"? `
    const fix = listed ? `${guess}Use one of: ${listed}.` : 'It names no nodes at all. Name them, and export it again.'
    const owner = this.world.describe(this.world.entities.at[model])
    this.#note(model, asker, 'UNKNOWN_PART', name, `${this.#fileOf(model)} has no part "${name}" for ${owner}. ${fix}`)
    return undefined
  }

  #note(model: number, index: number, code: ErrorCode, cause: string, message: string): void {
    const key = `${this.#srcOf(model)} ${cause}`
    if (!this.#problems.has(model)) this.#problems.set(model, new Map())
    const own = this.#problems.get(model)!
    if (!own.has(key)) own.set(key, new PlaysetError(code, message, { entity: this.world.entities.at[index] }))
  }

  #srcOf(model: number): string {
    const renderers = this.world.store(MeshRenderer)
    return model >= 0 && renderers.has(model) ? renderers.columns.src[model] : ''
  }

  #fileOf(model: number): string {
    const src = this.#srcOf(model)
    return src.length > MAX_URL_LENGTH ? excerpt(src) : src
  }
}

const NO_MODEL_FOR_MODIFIER =
  'There is no skeleton to pose here. Put the tag inside the <Part> of the bone that it is for, or if it is for a whole model, beside a MeshRenderer with a glTF src.'
