import { grown } from '../../ecs/index-set.js'
import { Contact, type ContactEvents } from '../contacts.js'
import type { Layers } from '../layers.js'
import { restoredContact, savedContacts, type SavedContact } from '../saved-physics.js'
import { boxesTouch, simpleShapesOverlap } from './box-tests.js'
import { CIRCLE_FORM, OTHER_FORM } from './figure.js'
import type { Quadtree } from './quadtree.js'
import { CHARACTER, STATIC, SWEPT, type Shapes } from './shapes.js'
import type { TouchTest } from './touch-test.js'

/** The traits with which boxes alone do not say whether shapes touch. */
const NEEDS_A_CLOSE_LOOK = OTHER_FORM | CHARACTER | SWEPT

const keyOf = (a: number, b: number): string => (a < b ? `${a} ${b}` : `${b} ${a}`)

/**
 * The pairs whose loose boxes overlap and of which a side wants to hear. They last from tick to tick, so the trees are
 * searched only for a shape that left its loose box, and a pair is tested only when a side moved.
 */
export class Pairs {
  count = 0
  /** Two entity indices per pair. */
  sides: Int32Array = new Int32Array(64)
  /** By pair, while they touch. */
  readonly contacts: (Contact | undefined)[] = []
  /** Each loose box as it was at the last tick. Where two of those overlap, the pair is already listed. */
  #listedBoxes: Float64Array = new Float64Array(0)
  /** The pairs that `#sift` let through. */
  #sifted: Int32Array = new Int32Array(64)
  /** The contacts of replaced colliders, by their entities, until their pairs are found again. */
  readonly #carried = new Map<string, Contact>()
  /** Shapes that met something in passing, which the next tick must end even if nothing moves. */
  readonly passing: number[] = []

  constructor(
    private readonly shapes: Shapes,
    private readonly test: TouchTest,
    private readonly layers: Layers,
    private readonly events: ContactEvents,
  ) {}

  get isAtRest(): boolean {
    return this.passing.length + this.#carried.size === 0
  }

  update(): void {
    const { moved } = this.shapes
    while (this.passing.length > 0) moved.add(this.passing.pop()!)
    this.#list()
    if (this.#carried.size > 0) {
      for (const contact of this.#carried.values()) this.events.update(contact, false, false)
      this.#carried.clear()
    }
    if (moved.size > 0) this.#testPairs()
  }

  save(): SavedContact[] {
    return savedContacts([...this.contacts, ...this.#carried.values()])
  }

  /** Lists the pairs as the shapes now are, and gives them these contacts. It tells nobody. */
  restore(saved: readonly SavedContact[]): void {
    const carried = this.#carried
    this.contacts.fill(undefined)
    carried.clear()
    this.#list()
    for (const contact of saved) carried.set(keyOf(contact[0], contact[1]), restoredContact(contact))
    const { at } = this.shapes
    for (let pair = 0; pair < this.count && carried.size > 0; pair++) {
      const key = keyOf(at[this.sides[pair * 2]]!.collider.entity, at[this.sides[pair * 2 + 1]]!.collider.entity)
      this.contacts[pair] = carried.get(key)
      carried.delete(key)
    }
  }

  #list(): void {
    const { shapes } = this
    const { loosened, renewed, traits, boxes } = shapes
    if (renewed.size > 0) this.#dropRenewed()
    if (loosened.size > 0) this.#dropParted()
    const listed = (this.#listedBoxes = grown(this.#listedBoxes, boxes.length))
    for (let i = 0; i < loosened.size; i++) {
      const index = loosened.items[i]
      if (!shapes.at[index]) continue
      this.#findPairs(index, shapes.movingTree)
      if (!(traits[index] & STATIC)) this.#findPairs(index, shapes.staticTree)
    }
    for (let i = 0; i < loosened.size; i++) {
      for (let k = loosened.items[i] * 4, end = k + 4; k < end; k++) listed[k] = boxes[k]
    }
  }

  #dropRenewed(): void {
    const { flags } = this.shapes.renewed
    for (let pair = this.count - 1; pair >= 0; pair--) {
      if ((flags[this.sides[pair * 2]] | flags[this.sides[pair * 2 + 1]]) === 0) continue
      const contact = this.contacts[pair]
      if (contact) this.#carried.set(keyOf(contact.a, contact.b), contact)
      this.#drop(pair)
    }
  }

  #findPairs(a: number, tree: Quadtree): void {
    const { shapes, layers } = this
    const isLoosened = shapes.loosened.flags
    const isRenewed = shapes.renewed.flags
    const first = shapes.at[a]!.collider
    const { found } = tree
    const count = tree.search(shapes.boxes, a * 4, shapes.filters[a * 2], shapes.filters[a * 2 + 1])
    for (let i = 0; i < count; i++) {
      const b = found[i]
      // Where both are searching, the lower one lists the pair.
      if (b === a || (isLoosened[b] !== 0 && b < a)) continue
      if ((isRenewed[a] | isRenewed[b]) === 0 && boxesTouch(this.#listedBoxes, a * 4, b * 4)) continue
      const second = shapes.at[b]!.collider
      if (first.body === second.body) continue
      if (!layers.covers(first.mask, second.layer) && !layers.covers(second.mask, first.layer)) continue

      const key = this.#carried.size > 0 ? keyOf(first.entity, second.entity) : undefined
      const contact = key ? this.#carried.get(key) : undefined
      if (key) this.#carried.delete(key)
      // The older entity comes first, so that nothing depends on which of them searched.
      const inOrder = first.entity < second.entity
      this.sides = grown(this.sides, this.count * 2 + 2)
      this.sides[this.count * 2] = inOrder ? a : b
      this.sides[this.count * 2 + 1] = inOrder ? b : a
      this.contacts[this.count++] = contact
    }
  }

  /** Lists the pairs for which something may have changed, and gives how many they are. Most are not. */
  #sift(): number {
    const { sides, contacts, count } = this
    const { traits, tightBoxes, moved, renewed } = this.shapes
    const isMoved = moved.flags
    const isRenewed = renewed.flags
    const sifted = (this.#sifted = grown(this.#sifted, count + 1))
    let found = 0
    for (let pair = 0; pair < count; pair++) {
      const a = sides[pair * 2]
      const b = sides[pair * 2 + 1]
      if ((isMoved[a] | isMoved[b]) === 0) continue
      const overlaps = simpleShapesOverlap(tightBoxes, a * 4, b * 4, traits[a] & CIRCLE_FORM, traits[b] & CIRCLE_FORM)
      const hasChanged = overlaps ^ +(contacts[pair] !== undefined)
      sifted[found] = pair
      found += +((hasChanged | ((traits[a] | traits[b]) & NEEDS_A_CLOSE_LOOK) | isRenewed[a] | isRenewed[b]) !== 0)
    }
    return found
  }

  /** Ends the pairs whose loose boxes have parted. */
  #dropParted(): void {
    const { sides, contacts } = this
    const { boxes, loosened } = this.shapes
    const isLoosened = loosened.flags
    for (let pair = this.count - 1; pair >= 0; pair--) {
      const a = sides[pair * 2]
      const b = sides[pair * 2 + 1]
      if ((isLoosened[a] | isLoosened[b]) === 0 || boxesTouch(boxes, a * 4, b * 4)) continue
      const contact = contacts[pair]
      if (contact) this.events.update(contact, false, false)
      this.#drop(pair)
    }
  }

  #testPairs(): void {
    const { shapes, sides, contacts, test } = this
    const isRenewed = shapes.renewed.flags
    for (let i = 0, count = this.#sift(); i < count; i++) {
      const pair = this.#sifted[i]
      const a = sides[pair * 2]
      const b = sides[pair * 2 + 1]
      const contact = contacts[pair]
      if (test.touches(a, b, contact !== undefined)) {
        if (test.isPassing) this.passing.push(a)
        if (!contact || (isRenewed[a] | isRenewed[b]) !== 0) this.#tell(pair, a, b)
        continue
      }
      if (contact) this.events.update(contact, false, false)
      contacts[pair] = undefined
    }
  }

  #tell(pair: number, a: number, b: number): void {
    const { shapes, layers, test } = this
    const first = shapes.at[a]!.collider
    const second = shapes.at[b]!.collider
    let contact = this.contacts[pair]
    if (!contact) {
      if (test.time === 0) test.describe(a, b)
      const { normalX, normalY } = test.meeting
      const isUpright = shapes.upAxis === 1
      contact = new Contact(
        first.entity,
        second.entity,
        normalX,
        isUpright ? normalY : 0,
        isUpright ? 0 : normalY,
        test.time,
      )
      this.contacts[pair] = contact
    }
    this.events.update(contact, layers.covers(first.mask, second.layer), layers.covers(second.mask, first.layer))
  }

  #drop(pair: number): void {
    const last = --this.count
    this.sides[pair * 2] = this.sides[last * 2]
    this.sides[pair * 2 + 1] = this.sides[last * 2 + 1]
    this.contacts[pair] = this.contacts[last]
    this.contacts[last] = undefined
  }
}
