import type { ReactNode } from 'react'
import type { NoFields, Schema } from '#core'
import { usePlace } from '../world/place.js'
import { Entity } from './entity.js'
import type { JsxComponent, TagProps } from './with-jsx.js'

/** Lets a tag stand with no `<Entity>` around it, where it makes one of its own. */
export function withOwnEntity<S extends Schema>(Tag: JsxComponent<S, NoFields>): JsxComponent<S, NoFields> {
  const label = `<${Tag.name.replace('playset/', '')}>`

  function Element(props: TagProps<S>): ReactNode {
    const tag = <Tag {...props} />
    return usePlace(label).entity ? tag : <Entity>{tag}</Entity>
  }

  return Object.defineProperty(Object.assign(Element, Tag), 'name', { value: Tag.name })
}
