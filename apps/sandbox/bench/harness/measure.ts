declare const gc: () => void

export interface Contender {
  /** The work that is timed. */
  run(): void
  /** Runs between samples, untimed. */
  rest?(): void
}

/** A contender that times itself, on another page. */
export interface RemoteContender {
  warmUp(runs: number): Promise<void>
  sample(runs: number, inFrames: boolean): Promise<number>
}

export interface Rounds {
  /** Untimed runs first, for the optimiser. */
  readonly warmUp?: number
  readonly samples?: number
  readonly runsPerSample?: number
  /** Whether each timed run has an animation frame of its own, as in a game. Back to back, runs find the caches warmer. */
  readonly inFrames?: boolean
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

export function warmUp(contender: Contender, runs: number): void {
  for (let i = 0; i < runs; i++) contender.run()
}

function timeOf(contender: Contender, runs: number): number {
  const start = performance.now()
  for (let i = 0; i < runs; i++) contender.run()
  return performance.now() - start
}

/** The milliseconds of a run after a rest: the mean of some, or the median of those in frames, whose first is cold. */
export async function sample(contender: Contender, runs: number, inFrames: boolean): Promise<number> {
  contender.rest?.()
  await nextTask()
  if (!inFrames) return timeOf(contender, runs) / runs
  const times: number[] = []
  for (let i = 0; i < runs; i++) {
    await new Promise(requestAnimationFrame)
    times.push(timeOf(contender, 1))
  }
  // What its last frames left for the GPU process must not run during the next contender's turn.
  contender.rest?.()
  return median(times)
}

/** The median milliseconds per run. Contenders take turns, so a slow spell of the machine hits them all alike. */
export async function race<Name extends string>(
  contenders: Record<Name, Contender | RemoteContender>,
  { warmUp: firstRuns = 30, samples = 31, runsPerSample = 5, inFrames = false }: Rounds = {},
): Promise<Record<Name, number>> {
  const entries = Object.entries<Contender | RemoteContender>(contenders)
  const times = entries.map((): number[] => [])
  for (const [, contender] of entries) {
    if ('run' in contender) warmUp(contender, firstRuns)
    else await contender.warmUp(firstRuns)
  }
  for (let round = 0; round < samples; round++) {
    for (const [i, [, contender]] of entries.entries()) {
      const time =
        'run' in contender ? sample(contender, runsPerSample, inFrames) : contender.sample(runsPerSample, inFrames)
      times[i].push(await time)
    }
  }
  return Object.fromEntries(entries.map(([name], i) => [name, median(times[i])])) as Record<Name, number>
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
