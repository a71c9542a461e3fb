import { Each, Label, useComponent, type Entity } from 'playset'
import type { ReactNode } from 'react'
import { Goblin, Health, Wounded } from './state.js'

/** A bar over each goblin that was hit a moment ago. The rest of a horde costs React nothing. */
export function HealthBars(): ReactNode {
  return <Each of={[Goblin, Wounded]}>{overhead}</Each>
}

function overhead(goblin: Entity): ReactNode {
  return (
    <Label offset={[0, 1.9, 0]}>
      <HealthBar of={goblin} label="Goblin's health" />
    </Label>
  )
}

export function HealthBar({ of, label }: { readonly of: Entity | string; readonly label: string }): ReactNode {
  const health = useComponent(of, Health)
  if (!health) return null
  const width = `${(100 * Math.max(0, health.hp)) / health.max}%`
  return (
    <div className="health" role="meter" aria-label={label} aria-valuenow={health.hp} aria-valuemax={health.max}>
      <b style={{ width }} />
      <i style={{ width }} />
    </div>
  )
}
