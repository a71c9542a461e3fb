import { onTestFinished, vi } from 'vitest'

/** Records, until the test ends, what is set up on the page and not yet taken down. */
export function watchForLeaks() {
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()))
  const add = vi.spyOn(EventTarget.prototype, 'addEventListener')
  const remove = vi.spyOn(EventTarget.prototype, 'removeEventListener')
  const getContext = vi.spyOn(HTMLCanvasElement.prototype, 'getContext')
  const createBuffer = vi.spyOn(WebGL2RenderingContext.prototype, 'createBuffer')
  const deleteBuffer = vi.spyOn(WebGL2RenderingContext.prototype, 'deleteBuffer')
  const requestFrame = vi.spyOn(window, 'requestAnimationFrame')
  const spies = [add, remove, getContext, createBuffer, deleteBuffer, requestFrame]

  const callsOf = (spy: typeof add | typeof remove) =>
    spy.mock.calls.map(([type, listener, options], i) => ({
      type,
      listener,
      target: (spy.mock.contexts[i] ?? window) as EventTarget,
      order: spy.mock.invocationCallOrder[i],
      capture: typeof options === 'object' ? !!options.capture : !!options,
      isAborted: typeof options === 'object' && !!(options as AddEventListenerOptions).signal?.aborted,
    }))

  return {
    /** The types of the listeners that are left. Those on nodes that have left the page go with them. */
    listeners(): string[] {
      const removals = callsOf(remove)
      return callsOf(add)
        .filter(({ target, isAborted }) => !isAborted && !(target instanceof Node && !target.isConnected))
        .filter((added) => {
          const keys = ['type', 'listener', 'target', 'capture'] as const
          return !removals.some((gone) => gone.order > added.order && keys.every((key) => gone[key] === added[key]))
        })
        .map(({ type }) => type)
    },
    contexts(): number {
      const made = new Set(getContext.mock.results.map(({ value }) => value))
      return [...made].filter((context) => context instanceof WebGL2RenderingContext && !context.isContextLost()).length
    },
    buffers(): number {
      const deleted = new Set(deleteBuffer.mock.calls.flat())
      return createBuffer.mock.results.filter(({ value }) => !deleted.has(value)).length
    },
    /** How many animation frames others ask for in the course of three. */
    async frameRequests(): Promise<number> {
      const before = requestFrame.mock.calls.length
      for (let i = 0; i < 3; i++) await new Promise((resolve) => requestAnimationFrame(resolve))
      return requestFrame.mock.calls.length - before - 3
    },
  }
}
