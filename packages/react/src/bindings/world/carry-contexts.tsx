import { Component, use, useContext, useMemo, type Context, type ReactNode } from 'react'
import { contextsAbove } from '../peer-internals.js'
import { PlaceContext } from './place.js'
import { TreeRoot } from './tree-roots.js'

/** Wraps JSX for another React root in the contexts of this place. */
export type Carry = (children: ReactNode) => ReactNode

interface Props {
  readonly children: (carry: Carry) => ReactNode
}

/** Hands its child a `Carry`, for a feature that renders JSX into a React DOM root of its own. */
export class CarryContexts extends Component<Props> {
  #contexts: Context<unknown>[] | undefined

  override render(): ReactNode {
    this.#contexts ??= contextsAbove(this)
    return <ReadContexts contexts={this.#contexts}>{this.props.children}</ReadContexts>
  }
}

function ReadContexts({ contexts, children }: Props & { contexts: readonly Context<unknown>[] }): ReactNode {
  const place = useContext(PlaceContext)
  // The other root renders DOM, where three.js elements cannot stand.
  const offStage = useMemo(() => place && { ...place, onStage: false }, [place])
  const values: unknown[] = []
  for (const context of contexts) values.push(context === PlaceContext ? offStage : use(context))
  return children((inside) =>
    contexts.reduce(
      (wrapped, Provider, i) => <Provider value={values[i]}>{wrapped}</Provider>,
      <TreeRoot world={place!.world} kind="overlay">
        {inside}
      </TreeRoot>,
    ),
  )
}
