import type { World } from '#core'
import { useEffect, useId, useLayoutEffect, useRef, useState, type ReactNode } from 'react'
import { FieldBinding, type LiveField } from './field-binding.js'
import { LevaRows } from './leva-rows.js'

interface FieldsProps {
  readonly world: World
  /** Whose fields they are, such as an entity's number and a component's name. */
  readonly namespace: string
  /** Must keep its identity for as long as it means the same fields. */
  readonly fields: readonly LiveField[]
}

/** Leva inputs for live values, read anew on each render. */
export function Fields({ world, namespace, fields }: FieldsProps): ReactNode {
  const id = useId()
  const element = useRef<HTMLDivElement>(null)
  const [refusal, setRefusal] = useState<string>()
  const [shown, setShown] = useState<{ binding: FieldBinding; key: number }>()
  const bindingsMade = useRef(0)

  useLayoutEffect(() => {
    const binding = new FieldBinding(world, `${id}${namespace}`, fields, setRefusal)
    const detach = binding.attach(element.current!)
    setShown({ binding, key: bindingsMade.current++ })
    return detach
  }, [world, id, namespace, fields])

  useEffect(() => shown?.binding.refresh())

  return (
    <div ref={element}>
      {shown && <LevaRows key={shown.key} store={shown.binding.panelStore} />}
      {refusal && <p role="alert">{refusal}</p>}
    </div>
  )
}
