import { useThree } from '@react-three/fiber'
import { useLayoutEffect, useMemo, type ReactNode } from 'react'
import type { EntityHandle } from '../../bindings/entity/entity-handle.js'
import { PlaceContext, useEntityHandle, usePlace, type Place } from '../../bindings/world/place.js'
import { CarryContexts, type Carry } from '../../engine.js'
import { LabelLayers } from './label-layers.js'
import type { LabelProps } from './label-props.js'
import { Pin } from './pin.js'

export type { LabelProps }

/** Pins DOM to the enclosing entity. Where there is no page, as under `renderGame`, it renders nothing. */
export function Label(props: LabelProps): ReactNode {
  const handle = useEntityHandle('<Label>')
  return usePlace('<Label>').onStage ? <StagedLabel handle={handle} props={props} /> : null
}

interface StagedProps {
  readonly handle: EntityHandle
  readonly props: LabelProps
}

function StagedLabel({ handle, props }: StagedProps): ReactNode {
  const canvas = useThree(({ gl }) => gl.domElement)
  if (!canvas?.ownerDocument) return null
  return <CarryContexts>{(carry) => <Pinned {...{ handle, props, canvas, carry }} />}</CarryContexts>
}

function Pinned({ handle, props, canvas, carry }: StagedProps & { canvas: HTMLCanvasElement; carry: Carry }): null {
  const { world } = handle
  const place = usePlace('<Label>')
  const offStage = useMemo((): Place => ({ ...place, onStage: false }), [place])
  const pin = useMemo(() => new Pin(handle, canvas.ownerDocument), [handle, canvas])

  useLayoutEffect(() => {
    pin.setPlacement(props)
    pin.setContent(carry(<PlaceContext value={offStage}>{props.children}</PlaceContext>))
    world.wake()
  })
  useLayoutEffect(() => world.service(LabelLayers).add(canvas, pin), [world, canvas, pin])
  return null
}
