import { flushSync } from '@react-three/fiber'
import * as React from 'react'

const environment = globalThis as { IS_REACT_ACT_ENVIRONMENT?: boolean | undefined }

/** This is captured at import, like the timers of React's scheduler, so that a test may fake the global timers. */
const realSetTimeout = setTimeout

/** Flushes run one after another, since React has a single `act` queue, which overlapping calls would corrupt. */
let queue: Promise<unknown> = /* @__PURE__ */ Promise.resolve()

/** A production build of React has no `act`. Reflection keeps bundlers from insisting on it. */
const findAct = (): typeof React.act | undefined => Reflect.get(React, 'act')

/** Runs `work`, then lets React finish all that it caused, under every renderer. */
export function flushReact(work: () => void): Promise<void> {
  const act = findAct()
  const done = queue.then(() => (act ? inAct(act, work) : withoutAct(work)))
  queue = done.catch(() => {})
  return done
}

/** Runs `work` at once, inside `act` where a test library has told React to warn of updates outside it. */
export function actIfExpected(work: () => void): void {
  const act = findAct()
  if (act && environment.IS_REACT_ACT_ENVIRONMENT) act(work)
  else work()
}

async function inAct(act: typeof React.act, work: () => void): Promise<void> {
  const before = environment.IS_REACT_ACT_ENVIRONMENT
  environment.IS_REACT_ACT_ENVIRONMENT = true
  try {
    await act(async () => work())
  } finally {
    environment.IS_REACT_ACT_ENVIRONMENT = before
  }
}

async function withoutAct(work: () => void): Promise<void> {
  flushSync(work)
  await new Promise((resolve) => realSetTimeout(resolve))
}
