/** One line of the report. Lower figures are better. */
export interface Row {
  readonly work: string
  readonly unit: string
  readonly playset: number
  /** What Playset is compared with, and its figure. */
  readonly against?: string
  readonly value?: number
  /** The target: Playset costs this many times less. */
  readonly atLeast?: number
  /** The target: Playset costs at most this many times as much or, with nothing to compare with, at most this. */
  readonly atMost?: number
}

/** Stops the run where contenders did not do the same work. `tolerance` is relative. */
export function checkEqual(what: string, results: Record<string, number>, tolerance: number = 1e-9): void {
  const [first, ...others] = Object.values(results)
  if (first !== 0 && others.every((result) => Math.abs(result - first) <= Math.abs(first) * tolerance)) return
  throw new Error(`The contenders differ in ${what}, or did nothing: ${JSON.stringify(results)}`)
}
