import { Component, use, type Context, type ReactNode } from 'react'
import { unsupportedPeer } from '../world/unsupported-peer.js'

/** Wraps JSX for another React root in the contexts of this place. */
export type Carry = (children: ReactNode) => ReactNode

interface Props {
  readonly children: (carry: Carry) => ReactNode
}

interface Fiber {
  readonly type: { readonly $$typeof?: symbol } | null
  readonly return: Fiber | null
}

/** React has no list of the contexts above a component. They are found in its tree, as fiber does for `<Canvas>`. */
export class CarryContexts extends Component<Props> {
  #contexts: Context<unknown>[] | undefined

  override render(): ReactNode {
    this.#contexts ??= contextsAbove(Reflect.get(this, '_reactInternals') as Fiber | undefined)
    return <ReadContexts contexts={this.#contexts}>{this.props.children}</ReadContexts>
  }
}

function contextsAbove(start: Fiber | undefined): Context<unknown>[] {
  const contexts = new Set<Context<unknown>>()
  for (let fiber: Fiber | null | undefined = start; fiber; fiber = fiber.return) {
    if (fiber.type?.$$typeof === Symbol.for('react.context')) contexts.add(fiber.type as Context<unknown>)
  }
  // The world's own is always above a label.
  if (contexts.size === 0) throw unsupportedPeer('react', 'carry contexts into a <Label>')
  return [...contexts]
}

function ReadContexts({ contexts, children }: Props & { contexts: readonly Context<unknown>[] }): ReactNode {
  const values: unknown[] = []
  for (const context of contexts) values.push(use(context))
  return children((inside) =>
    contexts.reduce((wrapped, Provider, i) => <Provider value={values[i]}>{wrapped}</Provider>, inside),
  )
}
