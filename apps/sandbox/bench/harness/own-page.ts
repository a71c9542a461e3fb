// Contenders that share a library, such as three.js or React, slow each other down on one page, since they share its
// optimised code and one heap. So each gets a page of its own, and the suite asks it for figures.

import { garbageOf, sample, warmUp, type Contender, type RemoteContender } from './measure.js'

/** What `run.mjs` gives a suite's page. Arguments and results cross between pages, so they are plain data. */
declare const pages: {
  /** Opens another page with the same suite loaded, and gives its number. */
  (action: 'open', name: string): Promise<number>
  (action: 'call', page: number, command: keyof typeof commands, values: unknown[]): Promise<unknown>
  (action: 'close', page: number): Promise<void>
}

type Make = (...values: never[]) => Contender | Promise<Contender>

const makers = new Map<string, Make>()
let contender: Contender

/** What a contender's page does for the suite's. */
export const commands = {
  async make(name: string, values: never[]): Promise<void> {
    contender = await makers.get(name)!(...values)
  },
  ask(name: string): unknown {
    const member: unknown = Reflect.get(contender, name)
    return typeof member === 'function' ? member.call(contender) : member
  },
  warmUp: (runs: number): void => warmUp(contender, runs),
  sample: (runs: number, inFrames: boolean): Promise<number> => sample(contender, runs, inFrames),
  garbage: (): number => garbageOf(contender),
}

type Answer<Member> = Member extends () => infer Result ? Awaited<Result> : Member

/** A contender on another page. `race` takes it like any other. The page closes with the suite, if not before. */
export class OwnPage<Made> implements RemoteContender {
  constructor(private readonly page: number) {}

  /** The value of one of the contender's properties, or the result of one of its methods. */
  ask<Name extends keyof Made & string>(name: Name): Promise<Answer<Made[Name]>> {
    return this.#call('ask', name)
  }

  warmUp(runs: number): Promise<void> {
    return this.#call('warmUp', runs)
  }

  sample(runs: number, inFrames: boolean): Promise<number> {
    return this.#call('sample', runs, inFrames)
  }

  /** See `garbageOf`. */
  garbage(): Promise<number> {
    return this.#call('garbage')
  }

  close(): Promise<void> {
    return pages('close', this.page)
  }

  #call<Result>(command: keyof typeof commands, ...values: unknown[]): Promise<Result> {
    return pages('call', this.page, command, values) as Promise<Result>
  }
}

/**
 * Gives a function that opens a page and calls `make` there. Call this at the top level of a suite, so that both pages
 * know the name.
 */
export function onOwnPage<Values extends unknown[], Made extends Contender>(
  name: string,
  make: (...values: Values) => Made | Promise<Made>,
): (...values: Values) => Promise<OwnPage<Made>> {
  if (makers.has(name)) throw new Error(`Two contenders of one suite are named "${name}".`)
  makers.set(name, make as unknown as Make)
  return async (...values) => {
    const page = await pages('open', [name, ...values].join(' '))
    await pages('call', page, 'make', [name, values])
    return new OwnPage(page)
  }
}

/** Asks each contender in turn, and gives the answers by name. */
export async function askEach<Name extends string, Member extends string>(
  contenders: Record<Name, { ask(name: NoInfer<Member>): Promise<unknown> }>,
  member: Member,
): Promise<Record<Name, number>> {
  const answers = {} as Record<Name, number>
  for (const name in contenders) answers[name] = (await contenders[name].ask(member)) as number
  return answers
}
