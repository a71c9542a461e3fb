import type { WebGLProgram } from 'three'
import { grown, PlaysetError, type ComponentStore, type IndexSet } from '#core'
import { FieldTexture, type View } from '../../engine.js'
import { CustomShader, type CustomTag } from './custom-shader.js'
import type { MaterialDefinition } from './material-definition.js'

interface FollowedTag extends CustomTag {
  readonly store: ComponentStore
  /** By index, the entity that had the tag at the last update, or 0. */
  holders: Float64Array
}

/** What three.js notes on a program that it has tried to use. */
interface Diagnostics {
  readonly runnable: boolean
  readonly programLog: string
  readonly vertexShader: { readonly log: string }
  readonly fragmentShader: { readonly log: string }
}

/** Follows the tags from `defineMaterial` in one view: who has them, and their fields. */
export class CustomTags {
  /** By name, which is the order that their code runs in. */
  #tags: FollowedTag[] = []
  /** One for each combination of tags that an entity has had. */
  #shaders: CustomShader[] = []
  /** Those that three.js has compiled since the last update. */
  readonly #compiled = new Set<CustomShader>()
  readonly #time = { value: 0 }

  constructor(private readonly view: View) {}

  /** Whether a shader that reads the time is in use. */
  get isAnimated(): boolean {
    const { world } = this.view
    if (world.paused || world.timeScale <= 0) return false
    return this.#shaders.some(
      ({ usesTime, tags }) => usesTime && tags.every(({ definition }) => world.query(definition.component).count > 0),
    )
  }

  /** Gives a function that stops following the tag. */
  add(definition: MaterialDefinition): () => void {
    const { view } = this
    const fields = new FieldTexture(view, definition.layout)
    const tag = { definition, fields, store: view.world.store(definition.component), holders: new Float64Array(0) }
    this.#tags = [...this.#tags, tag].toSorted((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1))
    return () => {
      this.#tags = this.#tags.filter((other) => other !== tag)
      this.#shaders = this.#shaders.filter(({ tags }) => !tags.includes(tag))
      fields.dispose()
    }
  }

  /** Adds the entities that need another shader to `restyled`. A write to a field is no reason: it only reaches a texture. */
  update(restyled: IndexSet): void {
    const { world } = this.view
    const { at } = world.entities
    this.#time.value = Math.max(0, world.tick - 1 + world.alpha) / world.tickRate
    for (const tag of this.#tags) {
      const { items, size } = tag.fields.update()
      tag.holders = grown(tag.holders, at.length)
      for (let i = 0; i < size; i++) {
        const holder = tag.store.has(items[i]) ? at[items[i]] : 0
        if (holder !== tag.holders[items[i]]) restyled.add(items[i])
        tag.holders[items[i]] = holder
      }
    }
    if (this.#compiled.size === 0) return
    for (const shader of this.#compiled) this.#checkCompiled(shader, restyled)
    this.#compiled.clear()
  }

  /** The shader of an entity's tags. None if it has no tag, or if their GLSL does not compile. */
  shaderAt(index: number): CustomShader | undefined {
    let count = 0
    for (let i = 0; i < this.#tags.length; i++) if (this.#tags[i].store.has(index)) count++
    if (count === 0) return undefined
    const shader = this.#findShader(index, count) ?? this.#createShader(index)
    return shader.isBroken ? undefined : shader
  }

  #findShader(index: number, tagCount: number): CustomShader | undefined {
    for (let i = 0; i < this.#shaders.length; i++) {
      const tags = this.#shaders[i].tags as readonly FollowedTag[]
      let held = 0
      while (held < tags.length && tags[held].store.has(index)) held++
      if (held === tags.length && held === tagCount) return this.#shaders[i]
    }
    return undefined
  }

  #createShader(index: number): CustomShader {
    const tags = this.#tags.filter(({ store }) => store.has(index))
    const shader = new CustomShader(tags, this.#time, (compiled) => {
      this.#compiled.add(compiled)
      this.view.world.wake()
    })
    this.#shaders.push(shader)
    return shader
  }

  #checkCompiled(shader: CustomShader, restyled: IndexSet): void {
    const { world, renderer } = this.view
    const programs: (WebGLProgram & { diagnostics?: Diagnostics })[] = renderer.info.programs ?? []
    const failure = programs.find(
      ({ cacheKey, diagnostics }) => diagnostics?.runnable === false && cacheKey.includes(shader.programKey),
    )?.diagnostics
    if (!failure) return
    shader.isBroken = true
    for (const index of world.query(shader.tags[0].definition.component).indices) restyled.add(index)
    const log = (failure.vertexShader.log || failure.fragmentShader.log || failure.programLog)
      .replace(/ERROR: \d+:\d+: |\btag\d+_|\0/g, '')
      .replace(/\btag\d+Field/g, 'fields.')
    const problem = `The GLSL of ${shader.tags.map(nameOf).join(' with ')} does not compile, so it is left out`
    world.report(
      new PlaysetError('INVALID_SHADER', `${problem}: ${log.trim().split('\n')[0]}. Correct it in defineMaterial.`),
    )
  }
}

const nameOf = ({ definition }: CustomTag): string => definition.component.name
