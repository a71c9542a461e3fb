import { grown, type Entity } from '../../../engine.js'
import { Contact, type ContactEvents } from '../shared/contacts.js'
import type { Layers } from '../shared/layers.js'
import { restoredContact, savedContacts, type SavedContact } from '../shared/saved-physics.js'
import { boxesTouch } from './box-tests.js'
import type { Impacts2D } from './impacts-2d.js'
import type { Quadtree } from './quadtree.js'
import type { Shapes } from './shapes.js'
import { PairFilter, type PairList } from './pair-filter.js'
import type { TouchTest } from './touch-test.js'
import { AREA, RIGID, STATIC } from './traits.js'

const keyOf = (a: number, b: number): string => (a < b ? `${a} ${b}` : `${b} ${a}`)

/**
 * The broad phase: the pairs whose loose boxes overlap, and of which at least one side wants events. Pairs last from
 * tick to tick, so the trees are searched only for a shape that left its loose box, and a pair is tested only when its
 * sides have moved far enough.
 */
export class Pairs2D implements PairList {
  count = 0
  sides: Int32Array = new Int32Array(64)
  readonly contacts: (Contact | undefined)[] = []
  safeDistances: Float64Array = new Float64Array(32)
  /** Each loose box as it was at the last tick. Where two of those overlap, the pair is already listed. */
  #listedBoxes: Float64Array = new Float64Array(0)
  readonly #filter: PairFilter
  /** The contacts of replaced colliders, by their entities, until their pairs are found again. */
  readonly #carried = new Map<string, Contact>()
  /** Shapes that touched something only in passing. The next tick must end those contacts even if nothing moves. */
  readonly passing: number[] = []

  constructor(
    private readonly shapes: Shapes,
    private readonly test: TouchTest,
    private readonly layers: Layers,
    private readonly events: ContactEvents,
    private readonly impacts: Impacts2D,
  ) {
    this.#filter = new PairFilter(shapes)
  }

  get isAtRest(): boolean {
    return this.passing.length + this.#carried.size === 0
  }

  update(): void {
    const { moved } = this.shapes
    while (this.passing.length > 0) this.shapes.retest(this.passing.pop()!)
    this.#list()
    if (this.#carried.size > 0) {
      for (const contact of this.#carried.values()) this.events.update(contact, false, false)
      this.#carried.clear()
    }
    if (moved.size > 0) this.#testPairs()
  }

  /** Holds the contact of a replaced collider. It ends in the next `update`, unless it is found again or taken. */
  carry(contact: Contact): void {
    this.#carried.set(keyOf(contact.a, contact.b), contact)
  }

  takeCarried(a: Entity, b: Entity): Contact | undefined {
    if (this.#carried.size === 0) return undefined
    const key = keyOf(a, b)
    const contact = this.#carried.get(key)
    this.#carried.delete(key)
    return contact
  }

  /** Saves `solved` with its own. A restore then carries those, until Rapier's side takes them. */
  save(solved: readonly Contact[] = []): SavedContact[] {
    return savedContacts([...this.contacts, ...this.#carried.values(), ...solved])
  }

  /** Lists the pairs for the shapes as they are now, and gives them the saved contacts. It emits no event. */
  restore(saved: readonly SavedContact[]): void {
    const carried = this.#carried
    this.contacts.fill(undefined)
    carried.clear()
    this.#list()
    this.#filter.run(this)
    this.#dropParted()
    this.safeDistances.fill(0)
    for (const contact of saved) carried.set(keyOf(contact[0], contact[1]), restoredContact(contact))
    const { owners } = this.shapes
    for (let pair = 0; pair < this.count && carried.size > 0; pair++) {
      const key = keyOf(owners[this.sides[pair * 2]], owners[this.sides[pair * 2 + 1]])
      this.contacts[pair] = carried.get(key)
      carried.delete(key)
    }
  }

  #list(): void {
    const { shapes } = this
    const { loosened, renewed, traits, boxes } = shapes
    if (renewed.size > 0) this.dropRenewed()
    const listed = grown(this.#listedBoxes, boxes.length)
    this.#listedBoxes = listed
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

  /** Drops the pairs of the colliders that were replaced or removed, and carries their contacts. */
  dropRenewed(): void {
    const { flags } = this.shapes.renewed
    for (let pair = this.count - 1; pair >= 0; pair--) {
      if ((flags[this.sides[pair * 2]] | flags[this.sides[pair * 2 + 1]]) === 0) continue
      const contact = this.contacts[pair]
      if (contact) this.carry(contact)
      this.#drop(pair)
    }
  }

  #findPairs(a: number, tree: Quadtree): void {
    const { boxes, filters, loosened, renewed } = this.shapes
    const isLoosened = loosened.flags
    const isRenewed = renewed.flags
    const listed = this.#listedBoxes
    const { found } = tree
    const count = tree.search(boxes, a * 4, filters[a * 2], filters[a * 2 + 1])
    let fresh = 0
    for (let i = 0; i < count; i++) {
      const b = found[i]
      found[fresh] = b
      // Where both shapes are searching, the one with the lower index lists the pair.
      const isTheirs = +(isLoosened[b] !== 0) & +(b <= a)
      const isListed = +((isRenewed[a] | isRenewed[b]) === 0) & boxesTouch(listed, a * 4, b * 4)
      fresh += 1 - (isTheirs | isListed)
    }
    for (let i = 0; i < fresh; i++) this.#add(a, found[i])
  }

  #add(a: number, b: number): void {
    const { bodies, owners, traits } = this.shapes
    // Rapier reports the other contacts of rigid bodies.
    if (((traits[a] | traits[b]) & (RIGID | AREA)) === RIGID) return
    if (bodies[a] === bodies[b] || !(this.#wantsEvents(a, b) || this.#wantsEvents(b, a))) return
    const contact = this.takeCarried(owners[a], owners[b])
    const pair = this.count++
    if (pair === this.safeDistances.length) {
      this.safeDistances = grown(this.safeDistances, pair * 2)
      this.sides = grown(this.sides, pair * 4)
    }
    // The older entity comes first, so that nothing depends on which of them searched.
    const placeOfA = +(owners[a] > owners[b])
    this.sides[pair * 2 + placeOfA] = a
    this.sides[pair * 2 + 1 - placeOfA] = b
    this.safeDistances[pair] = 0
    this.contacts[pair] = contact
  }

  #wantsEvents(a: number, b: number): boolean {
    const { layerIds } = this.shapes
    return this.layers.covers(layerIds[a * 2 + 1], layerIds[b * 2])
  }

  /** Drops the pairs whose loose boxes no longer overlap. Their contacts have already ended. */
  #dropParted(): void {
    const { parted, partedCount } = this.#filter
    for (let i = partedCount - 1; i >= 0; i--) this.#drop(parted[i])
  }

  #testPairs(): void {
    const { shapes, sides, contacts, test } = this
    const isRenewed = shapes.renewed.flags
    this.#filter.run(this)
    for (let i = 0, { toTest, toTestCount } = this.#filter; i < toTestCount; i++) {
      const pair = toTest[i]
      const a = sides[pair * 2]
      const b = sides[pair * 2 + 1]
      const contact = contacts[pair]
      if (test.touches(a, b, contact !== undefined)) {
        if (test.isPassing) this.passing.push(a)
        if (!contact || (isRenewed[a] | isRenewed[b]) !== 0) this.#report(pair, a, b)
        continue
      }
      if (contact) this.events.update(contact, false, false)
      contacts[pair] = undefined
    }
    this.#dropParted()
  }

  #report(pair: number, a: number, b: number): void {
    const { shapes, test } = this
    let contact = this.contacts[pair]
    if (!contact) {
      if (test.time === 0) test.describe(a, b)
      const bounce = test.bounces.between(a, b)
      const side = bounce?.mine === b ? -1 : 1
      const normalX = (bounce ?? test.narrow).normalX * side
      const normalY = (bounce ?? test.narrow).normalY * side
      const isUpright = shapes.upAxis === 1
      contact = new Contact(
        shapes.owners[a],
        shapes.owners[b],
        normalX,
        isUpright ? normalY : 0,
        isUpright ? 0 : normalY,
        test.time,
      )
      this.impacts.describe(contact, a, b, bounce)
      this.contacts[pair] = contact
    }
    this.events.update(contact, this.#wantsEvents(a, b), this.#wantsEvents(b, a))
  }

  #drop(pair: number): void {
    const last = --this.count
    this.sides[pair * 2] = this.sides[last * 2]
    this.sides[pair * 2 + 1] = this.sides[last * 2 + 1]
    this.safeDistances[pair] = this.safeDistances[last]
    this.contacts[pair] = this.contacts[last]
    this.contacts[last] = undefined
  }
}
