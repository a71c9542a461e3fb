/** The best few of the items offered, best first. Of equals, the earlier stays ahead. */
export class Ranking {
  size = 0
  readonly items: Int32Array
  readonly #scores: Float64Array

  constructor(capacity: number) {
    this.items = new Int32Array(capacity)
    this.#scores = new Float64Array(capacity)
  }

  /** An item whose score is NaN is left out. */
  offer(item: number, score: number): void {
    const { items } = this
    const scores = this.#scores
    if (Number.isNaN(score)) return
    if (this.size < items.length) this.size++
    else if (score <= scores[this.size - 1]) return
    let place = this.size - 1
    for (; place > 0 && scores[place - 1] < score; place--) {
      items[place] = items[place - 1]
      scores[place] = scores[place - 1]
    }
    items[place] = item
    scores[place] = score
  }

  has(item: number): boolean {
    for (let i = 0; i < this.size; i++) if (this.items[i] === item) return true
    return false
  }
}
