import { useThree } from '@react-three/fiber'
import { useLayoutEffect, useMemo, type ReactNode } from 'react'
import { PlaysetError } from '#core'
import type { EntityRef } from '../../bindings/index.js'
import { CarryContexts, useIsOnStage, useOptionalEntity, useWorldFor, type Carry } from '../../engine.js'
import { LabelBox } from './label-box.js'
import { LabelLayers } from './label-layers.js'
import type { LabelProps } from './label-props.js'

export type { LabelProps }

/**
 * Pins DOM to the enclosing entity. Where there is no page, as under `renderGame`, it renders nothing. Moving renders
 * no React. Nearer labels cover farther ones, and the HUD covers them all. A label hides with its entity, behind the
 * camera and off screen. With several cameras it shows in each viewport that sees its entity, clipped to that. Each then
 * has its own copy of the children, so keep their state above the `<Label>`.
 */
export function Label(props: LabelProps): ReactNode {
  const entity = useOptionalEntity('<Label>')
  const isOnStage = useIsOnStage()
  if (!entity) throw new PlaysetError('NO_ENTITY', '<Label> has no <Entity> around it. Render it inside one.')
  return isOnStage ? <LabelOnStage entity={entity} props={props} /> : null
}

interface LabelOnStageProps {
  readonly entity: EntityRef
  readonly props: LabelProps
}

function LabelOnStage({ entity, props }: LabelOnStageProps): ReactNode {
  const canvas = useThree(({ gl }) => gl.domElement)
  if (!canvas?.ownerDocument) return null
  return (
    <CarryContexts>
      {(carry) => <LabelOnPage entity={entity} props={props} canvas={canvas} carry={carry} />}
    </CarryContexts>
  )
}

interface LabelOnPageProps extends LabelOnStageProps {
  readonly canvas: HTMLCanvasElement
  readonly carry: Carry
}

function LabelOnPage({ entity, props, canvas, carry }: LabelOnPageProps): null {
  const world = useWorldFor('<Label>')
  const box = useMemo(() => new LabelBox(world, entity, canvas.ownerDocument), [world, entity, canvas])

  useLayoutEffect(() => {
    box.setPlacement(props)
    box.setContent(carry(props.children))
    world.wake()
  })
  useLayoutEffect(() => world.service(LabelLayers).add(canvas, box), [world, canvas, box])
  return null
}
