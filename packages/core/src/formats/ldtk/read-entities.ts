import { excerpt } from '../../base/files/file-error.js'
import type { Fields } from '../tiled/fields.js'
import { plainObject } from '../tiled/plain-parts.js'
import type { TiledObject } from '../tiled/tiled-map.js'
import type { Definitions } from './definitions.js'
import type { EntityPictures } from './entity-pictures.js'
import { checkCount, MAX_PIXELS, rawList, readNumbers } from './ldtk-file.js'
import { objectIdOf, readFields, type PointGrid } from './read-fields.js'

const MAX_ENTITIES = 2 ** 20

interface LevelContext {
  readonly definitions: Definitions
  readonly grid: PointGrid
  readonly pictures: EntityPictures
  /** The ids that the level's objects have so far. */
  readonly ids: Set<number>
}

/** The entities of a layer as objects. One is named by its field `name`, if it has that. */
export function readEntities(layer: Fields, { definitions, grid, pictures, ids }: LevelContext): TiledObject[] {
  checkCount(layer, ids.size + rawList(layer, 'entityInstances').length, MAX_ENTITIES, 'entities in a level')
  return layer.list('entityInstances').map((listed) => {
    const className = listed.text('__identifier')
    const record = listed.at(`${layer.where}, entity ${excerpt(className)}`)
    const definition = definitions.entities.get(record.integer('defUid', 0)) ?? record.nested({})
    const width = record.integer('width', definition.integer('width', grid.size), 0, MAX_PIXELS)
    const height = record.integer('height', definition.integer('height', grid.size), 0, MAX_PIXELS)
    const [x, y] = readNumbers(record, 'px', 2)
    const [pivotX, pivotY] = readNumbers(record, '__pivot', 2, [
      definition.number('pivotX', 0),
      definition.number('pivotY', 0),
    ])
    const box = { x: x - pivotX * width, y: y - pivotY * height, width, height }
    const iid = record.text('iid')
    // Entities have no `iid` before LDtk 1.0, and merging two edits of a level can repeat one.
    let id = objectIdOf(iid)
    while (ids.has(id)) id = objectIdOf(`${id} ${ids.size}`)
    ids.add(id)
    const { properties, references } = readFields(record, definitions, grid)
    const name = properties['name'] ?? properties['Name']
    const tags = rawList(record.has('__tags') ? record : definition, record.has('__tags') ? '__tags' : 'tags').map(
      String,
    )
    return {
      ...plainObject({ id, className, ...box }),
      shape: definition.text('renderMode') === 'Ellipse' ? 'ellipse' : 'rectangle',
      name: typeof name === 'string' ? name : '',
      opacity: definition.number('tileOpacity', 1),
      properties,
      entity: { iid, tags, references, ...pictures.of(record, definition, box, { x: pivotX, y: pivotY }) },
    }
  })
}
