import { entityRef, Presentation, type Component, type Entity } from '#core'
import { useEffect, useMemo, useState, type ReactNode } from 'react'
import type { LiveField } from '../field-binding.js'
import { Fields } from '../fields.js'
import { shortName } from '../short-name.js'
import type { Editor } from './editor.js'
import { addComponent, rename, reparent } from './edits.js'
import { componentIn, storesOf } from './saved-components.js'

interface ToolProps {
  readonly editor: Editor
  readonly entity: Entity
}

/** An entity's name and parent. */
export function EntityFields({ editor, entity }: ToolProps): ReactNode {
  const { world } = editor
  const fields = useMemo(
    (): LiveField[] => [
      {
        name: 'name',
        field: { kind: 'string', initial: '' },
        read: () => world.nameOf(entity) ?? '',
        write: (name) => editor.record(rename(world, entity, (name as string).trim() || undefined)),
      },
      {
        name: 'parent',
        field: entityRef(),
        read: () => (world.isAlive(entity) ? (world.parent(entity) ?? 0) : undefined),
        write: (parent) => editor.record(reparent(world, entity, (parent as Entity) || undefined)),
      },
    ],
    [editor, world, entity],
  )
  return <Fields world={world} namespace={`${entity}/entity`} fields={fields} />
}

/** A list of the components that an entity could be given. */
export function AddComponent({ editor, entity }: ToolProps): ReactNode {
  const { world } = editor
  const [builtIns, setBuiltIns] = useState<readonly Component[]>([])
  const [chosen, setChosen] = useState('')
  useEffect(
    () => void import('../built-in-components.js').then((loaded) => setBuiltIns(loaded.BUILT_IN_COMPONENTS)),
    [],
  )

  const had = new Set([Presentation.name, ...storesOf(world, entity).map(({ definition }) => definition.name)])
  const games = world.registry.components.map(componentIn).filter(({ name }) => name === shortName(name))
  const offered = (components: readonly Component[]): Component[] =>
    components.filter(({ name }) => !had.has(name)).toSorted((a, b) => a.name.localeCompare(b.name, 'en'))
  const groups = Object.entries({ 'This game': offered(games), 'Built in': offered(builtIns) })
  const component = groups.flatMap(([, members]) => members).find(({ name }) => name === chosen)

  // Choosing a component does not add it, since the arrow keys choose each entry of a closed list in turn.
  return (
    <div className="pi-buttons pi-row">
      <select
        aria-label="Component to add"
        value={component ? chosen : ''}
        onChange={(event) => setChosen(event.target.value)}
      >
        <option value="">Choose a component</option>
        {groups.map(
          ([label, members]) =>
            members.length > 0 && (
              <optgroup key={label} label={label}>
                {members.map(({ name }) => (
                  <option key={name} value={name}>
                    {shortName(name)}
                  </option>
                ))}
              </optgroup>
            ),
        )}
      </select>
      <button
        type="button"
        disabled={!component}
        onClick={() => editor.attempt(() => addComponent(world, entity, component!))}
      >
        Add
      </button>
    </div>
  )
}
