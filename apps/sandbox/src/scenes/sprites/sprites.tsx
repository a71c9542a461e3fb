import { Game, useResource, useWorld } from 'playset'
import { Inspector } from 'playset/devtools'
import type { ReactNode } from 'react'
import { NoWebGL } from '../../notices.js'
import { MAX_COUNT, Settings } from './critters.js'
import { Field } from './field.js'

function Hud(): ReactNode {
  const { count, is3d } = useResource(Settings)
  const settings = useWorld().resource(Settings)
  return (
    <p className="help controls">
      <output className="score">{count.toLocaleString('en')} critters</output>
      <input
        type="range"
        aria-label="Count"
        max={MAX_COUNT}
        step={500}
        value={count}
        onChange={({ target }) => (settings.count = target.valueAsNumber)}
      />
      <label>
        <input type="checkbox" checked={is3d} onChange={() => (settings.is3d = !is3d)} /> 3D
      </label>
      <span>
        <kbd>Click</kbd> for more · <kbd>Drag</kbd> to {is3d ? 'turn' : 'pan'} · <kbd>Wheel</kbd> zooms
      </span>
    </p>
  )
}

/** Up to 50,000 animated sprites among trees: sorted by Y from above, or as billboards in 3D. */
export default function Sprites(): ReactNode {
  return (
    <Game keyboard="window" hud={<Hud />} fallback={<NoWebGL />}>
      <Field />
      <Inspector collapsed />
    </Game>
  )
}
