import { flushSync } from '@react-three/fiber'
import * as React from 'react'

const environment = globalThis as { IS_REACT_ACT_ENVIRONMENT?: boolean | undefined }

/** React has one `act` queue, which overlapping calls would corrupt, so games take turns. */
let turn: Promise<unknown> = /* @__PURE__ */ Promise.resolve()

/** Runs `work`, then lets React finish all that it caused, under every renderer. */
export function flushReact(work: () => void | Promise<void>): Promise<void> {
  // A production build of React has no `act`. The computed key keeps bundlers from insisting on it.
  const act = (React as unknown as Record<string, typeof React.act | undefined>)['act' + '']
  const done = turn.then(() => (act ? inAct(act, work) : withoutAct(work)))
  turn = done.catch(() => {})
  return done
}

async function inAct(act: typeof React.act, work: () => void | Promise<void>): Promise<void> {
  const before = environment.IS_REACT_ACT_ENVIRONMENT
  environment.IS_REACT_ACT_ENVIRONMENT = true
  try {
    await act(async () => work())
  } finally {
    environment.IS_REACT_ACT_ENVIRONMENT = before
  }
}

async function withoutAct(work: () => void | Promise<void>): Promise<void> {
  await flushSync(work)
  await new Promise((resolve) => setTimeout(resolve))
}
