type Call<A, B> = (a: A, b: B) => void

/** Enough calls for V8 to start noting what a call site calls. */
const PRIMING_CALLS = 200

let isPrimed = false

function throughSharedSite<A, B>(target: Call<A, B>): Call<A, B> {
  // The optimiser takes a captured function for a constant, but not an item of an array.
  const box = [target]
  return (a, b) => box[0](a, b)
}

/**
 * Gives a function that calls `target` and keeps the optimiser from inlining it, at the cost of a few nanoseconds.
 *
 * V8 inlines only so much into one function, and under a getter or setter it cannot tell a rare path from a common one.
 * A setter's rare path would use up that room, and the next setter in the same callback would be five times slower.
 * So these calls all pass through one call site, which has seen too many functions to guess the next.
 */
export function outOfLine<A, B = void>(target: Call<A, B>): Call<A, B> {
  if (!isPrimed) {
    isPrimed = true
    const others = [throughSharedSite<void, void>(() => 0), throughSharedSite<void, void>(() => 1)]
    for (let i = 0; i < PRIMING_CALLS; i++) others[i % 2]()
  }
  return throughSharedSite(target)
}
