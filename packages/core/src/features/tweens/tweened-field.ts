import { findDefinition, Transform, type ComponentStore, type Entity, type Resource, type World } from '../../engine.js'
import { AXES, shapeOf, trackValue, type Owner, type Shape, type TrackValue } from './plan-tracks.js'
import { Problems } from './problems.js'

/** What a save knows a tweened field by. */
export interface FieldName {
  readonly kind: Owner['kind']
  readonly owner: string
  readonly name: string
  readonly shape: Shape
}

/** `markChanged` has a flag for each of a schema's first fields. */
const FLAGGED_FIELDS = 7

/** One field of a component or resource, as all the tweens of a world read and write it. */
export class TweenedField {
  readonly isRotation: boolean
  readonly isPosition: boolean
  /** Whether it is either form of a Transform's orientation, which are one value. */
  readonly isOrientation: boolean
  /** `undefined` while the page lacks it, or its field has another shape. Its tweens then only count their time. */
  definition: Owner | undefined = undefined
  /** Of a component. */
  store: ComponentStore | undefined = undefined
  /** The column of each axis, where a write is no more than storing a float64. A number has only `x`. */
  x: Float64Array | undefined = undefined
  y: Float64Array | undefined = undefined
  z: Float64Array | undefined = undefined
  /** For `markChanged`. */
  flags: number | undefined = undefined
  /** The store that an entity has to stay in for its tween to go on. What is only for show never ends one. */
  #requiredStore: ComponentStore | undefined = undefined
  #found: Owner | undefined = undefined

  constructor(
    private readonly world: World,
    readonly saved: FieldName,
    /** Its place in `TweenedFields.all`. */
    readonly number: number,
  ) {
    const isOfTransform = saved.kind === 'component' && saved.owner === Transform.name
    this.isPosition = isOfTransform && saved.name === 'position'
    this.isRotation = isOfTransform && saved.name === 'rotation'
    this.isOrientation = this.isRotation || (isOfTransform && saved.name === 'quaternion')
  }

  /** Follows its definition, which a hot reload may replace and a restore may be ahead of. */
  refresh(): void {
    const { kind, owner, name, shape } = this.saved
    const found = findDefinition(this.world, kind, owner)
    if (found === this.#found) return
    this.#found = found
    const field = found && Object.hasOwn(found.fields, name) ? found.fields[name] : undefined
    this.definition = field && shapeOf(field) === shape ? found : undefined
    this.store = found?.kind === 'component' ? this.world.store(found) : undefined
    this.#requiredStore = found?.options.presentation ? undefined : this.store
    this.x = undefined
    if (this.definition?.kind !== 'component' || this.definition.options.onChange?.[name]) return
    const columns = this.store!.columns[name]
    if (field!.kind === 'f64') {
      this.x = columns as Float64Array
    } else if (shape === 'vec2' || shape === 'vec3') {
      const axes = columns as Record<string, Float64Array | undefined>
      this.x = axes.x
      this.y = axes.y
      this.z = axes.z
    }
    const position = Object.keys(this.definition.fields).indexOf(name)
    this.flags = position < FLAGGED_FIELDS ? 1 << position : undefined
  }

  /** Whether the entity that had an index is still there, with the component. Entity 0 stands for a resource. */
  isStillOn(entity: Entity, index: number, entityAt: readonly Entity[]): boolean {
    const store = this.#requiredStore
    return entity === 0 || (entityAt[index] === entity && (store === undefined || store.has(index)))
  }

  /** Its value now, unless that is nothing to go from, such as `null` or an infinity. */
  read(index: number): TrackValue | undefined {
    const values = this.#valuesAt(index)
    return values && trackValue(this.saved.shape, values[this.saved.name])
  }

  /** Whether a number stands for "automatic" in this field, which is nothing to go from. Tells the developer if so. */
  isAutomatic(number: number): boolean {
    const { owner, name } = this.saved
    if (number !== this.definition?.options.hints?.[name]?.automatic) return false
    const fix = `Give it a ${name} first, or give the tween a "from".`
    const message = `${owner}.${name} is ${number}, which means automatic, so a tween jumps to its goal. ${fix}`
    this.world.service(Problems).warn(`automatic ${owner}.${name}`, message)
    return true
  }

  /** Writes the axes that have a bit in `axes` as an assignment would, with its checks and hooks. */
  write(index: number, numbers: ArrayLike<number>, axes: number): void {
    const { name, shape } = this.saved
    const values = this.#valuesAt(index)
    if (!values) return
    if (shape === 'number') {
      values[name] = this.definition!.fields[name].kind === 'i32' ? Math.round(numbers[0]) : numbers[0]
      return
    }
    const vector = values[name] as Record<string, number>
    for (let axis = 0; axis < AXES.length; axis++) if (axes & (1 << axis)) vector[AXES[axis]] = numbers[axis]
  }

  writeColor(index: number, text: string): void {
    const values = this.#valuesAt(index)
    if (values) values[this.saved.name] = text
  }

  #valuesAt(index: number): Record<string, unknown> | undefined {
    const { definition, store } = this
    if (!definition) return undefined
    if (!store) return this.world.resource(definition as Resource)
    return store.has(index) ? store.at(index) : undefined
  }
}

/** The fields that a world has tweened. A track holds its field's place in `all`. */
export class TweenedFields {
  readonly all: TweenedField[] = []
  readonly #byKey = new Map<string, TweenedField>()

  constructor(private readonly world: World) {}

  get(name: FieldName): TweenedField {
    const key = `${name.kind} ${name.shape} ${name.name} ${name.owner}`
    let field = this.#byKey.get(key)
    if (!field) {
      field = new TweenedField(this.world, name, this.all.length)
      this.#byKey.set(key, field)
      this.all.push(field)
    }
    field.refresh()
    return field
  }

  refresh(): void {
    for (const field of this.all) field.refresh()
  }
}
