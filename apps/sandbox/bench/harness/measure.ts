declare const gc: () => void

export interface Contender {
  /** The work that is timed. */
  run(): void
  /** Runs between samples, untimed. */
  rest?(): void
}

export interface Rounds {
  /** Untimed runs first, for the optimiser. */
  readonly warmUp?: number
  readonly samples?: number
  readonly runsPerSample?: number
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]
}

export const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve))

export function collectGarbage(): void {
  gc()
}

const heap = (): number => (performance as unknown as { memory: { usedJSHeapSize: number } }).memory.usedJSHeapSize

/** The bytes of JavaScript heap and of typed arrays that are still reachable. */
export function heapInUse(): number {
  gc()
  return heap()
}

/** The median milliseconds per run. Contenders take turns, so a slow spell of the machine hits them all alike. */
export async function race<Name extends string>(
  contenders: Record<Name, Contender>,
  { warmUp = 30, samples = 31, runsPerSample = 5 }: Rounds = {},
): Promise<Record<Name, number>> {
  const entries = Object.entries<Contender>(contenders).map(([name, contender]) => ({ name, contender, times: [0] }))
  for (const { contender, times } of entries) {
    for (let i = 0; i < warmUp; i++) contender.run()
    times.pop()
  }
  for (let sample = 0; sample < samples; sample++) {
    for (const { contender, times } of entries) {
      contender.rest?.()
      await nextTask()
      const start = performance.now()
      for (let i = 0; i < runsPerSample; i++) contender.run()
      times.push((performance.now() - start) / runsPerSample)
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>
}

/** The median bytes of JavaScript heap that one run allocates. */
export function garbageOf(contender: Contender): number {
  const RUNS = 20
  const samples = Array.from({ length: 15 }, () => {
    contender.rest?.()
    const before = heap()
    for (let i = 0; i < RUNS; i++) contender.run()
    return (heap() - before) / RUNS
  })
  // A sample that a collection fell into is negative.
  return median(samples.filter((bytes) => bytes >= 0))
}
