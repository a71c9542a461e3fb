import { expect, onTestFinished, vi } from 'vitest'

/** Taps what reaches the speakers, until the test ends. */
export function listenIn() {
  const contexts: AudioContext[] = []
  const ears: AnalyserNode[] = []
  const connect = Reflect.get(AudioNode.prototype, 'connect') as (this: AudioNode, ...to: unknown[]) => AudioNode
  const tap = vi.spyOn(AudioNode.prototype, 'connect').mockImplementation(function (this: AudioNode, to: unknown) {
    if (to instanceof AudioDestinationNode) {
      contexts.push(this.context as AudioContext)
      const splitter = connect.call(this, new ChannelSplitterNode(this.context))
      for (const ear of [0, 1]) ears[ear] = connect.call(splitter, new AnalyserNode(this.context), ear) as AnalyserNode
    }
    return connect.call(this, to)
  } as never)
  const starts = vi.spyOn(AudioBufferSourceNode.prototype, 'start')
  onTestFinished(() => [tap, starts].forEach((spy) => spy.mockRestore()))

  /** The peak of each ear over the last 2,048 samples. */
  function peaks(): number[] {
    const samples = new Float32Array(2048)
    return [0, 1].map((ear) => {
      ears[ear]?.getFloatTimeDomainData(samples)
      return Math.max(...samples.map(Math.abs))
    })
  }

  return {
    contexts,
    peaks,
    /** Where in its file each voice started. */
    offsets: () => starts.mock.calls.map(([, offset]) => offset!),
    /** Draws frames until the ears have these peaks. */
    async hears(frame: () => unknown, left: number, right = left): Promise<void> {
      const near = [left, right].map((peak) => expect.closeTo(peak, 1.7))
      await expect.poll(() => (frame(), peaks()), { interval: 10, timeout: 15_000 }).toEqual(near)
    },
  }
}
