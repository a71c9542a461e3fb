import { useComponent, type Target } from 'playset'
import type { ReactNode } from 'react'
import { Health } from './state.js'

export function Hearts({ of, label }: { readonly of: Target; readonly label: string }): ReactNode {
  const [left, max] = useComponent(of, Health, (health) => [health.left, health.max]) ?? [0, 0]
  return (
    <div className="hearts" role="meter" aria-label={label} aria-valuenow={left} aria-valuemax={max}>
      {Array.from({ length: max }, (_, n) => (
        <svg key={n} viewBox="-2 -2 24 22" className={n < left ? undefined : 'lost'}>
          <path d="M10 18 1.5 9A5 5 0 0 1 10 3.5 5 5 0 0 1 18.5 9Z" />
        </svg>
      ))}
    </div>
  )
}
