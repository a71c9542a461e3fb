import type { Fields } from './fields.js'
import { FLAGS_SHIFT, GID_MASK } from './gids.js'
import { mergeProperties, readProperties } from './read-properties.js'
import type { TiledFiles } from './tiled-files.js'
import type { TiledObject, TiledShape, TiledText, TiledTileset } from './tiled-map.js'

const MAX_TEMPLATE_CHAIN = 16
const SHAPE_KEYS = ['gid', 'polygon', 'polyline', 'text', 'ellipse', 'capsule', 'point']

/** A tile, by its tileset and its local id there. */
export interface TileReference {
  readonly tileset: TiledTileset
  readonly id: number
}

/** Finds the tile for a gid. The gid counts as in the `template` file if there is one, and else as in the map. */
type FindTile = (gid: number, referrer: Fields, template: Fields | undefined) => Promise<TileReference>

/** The objects of a layer or, without `findTile`, the collision shapes of a tile. */
export async function readObjects(layer: Fields, files: TiledFiles, findTile?: FindTile): Promise<TiledObject[]> {
  const objects = []
  for (const record of layer.list('objects')) {
    objects.push(await readObject(record.at(`${layer.where}, object ${record.integer('id', 0)}`), files, findTile))
  }
  return objects
}

/** The template that an object uses, then the template that this one uses, and so on. */
async function templatesOf(instance: Fields, files: TiledFiles): Promise<Fields[]> {
  const templates: Fields[] = []
  let path = instance.path('template')
  while (path) {
    if (templates.length === MAX_TEMPLATE_CHAIN || templates.some(({ file }) => file === path)) {
      const problem = `the template ${path} refers to itself, or is over ${MAX_TEMPLATE_CHAIN} templates deep. Detach it in Tiled.`
      throw instance.error('TILED_CIRCULAR_TEMPLATE', problem)
    }
    const template = await files.open(path, 'template', instance)
    if (!template.has('object')) throw instance.invalid(`the template ${path} has no object`)
    templates.push(template)
    path = template.child('object').path('template')
  }
  return templates
}

async function readObject(instance: Fields, files: TiledFiles, findTile: FindTile | undefined): Promise<TiledObject> {
  const templates = await templatesOf(instance, files)
  const chain = [instance, ...templates.map((template) => template.child('object'))]
  const record = chain.reduce((nearer, base) => nearer.withDefaults(base))
  // The shape is not merged. It comes whole from the first record in the chain that has one.
  const shapeIndex = Math.max(
    0,
    chain.findIndex((link) => SHAPE_KEYS.some((key) => link.raw(key))),
  )
  const stored = chain[shapeIndex].integer('gid', 0, 0, 2 ** 32 - 1)
  const gid = stored & GID_MASK
  const found = findTile && gid !== 0 ? await findTile(gid, instance, templates[shapeIndex - 1]) : undefined
  const tileset = found?.tileset
  const tile = found?.tileset.tiles.get(found.id)
  const shape: TiledShape = found
    ? { shape: 'tile', gid: found.tileset.firstGid + found.id, flags: stored >>> FLAGS_SHIFT }
    : readShape(chain[shapeIndex])
  return {
    ...shape,
    id: instance.integer('id', 0),
    name: record.text('name'),
    className: chain.map(classOf).find(Boolean) ?? tile?.className ?? '',
    ...instance.point('x', 'y'),
    width: record.number('width', 0) || (tile?.region?.width ?? tileset?.tileWidth ?? 0),
    height: record.number('height', 0) || (tile?.region?.height ?? tileset?.tileHeight ?? 0),
    rotation: record.number('rotation', 0),
    visible: record.flag('visible', true),
    opacity: record.number('opacity', 1),
    template: instance.path('template'),
    properties: mergeProperties(tile?.properties, ...chain.toReversed().map((link) => readProperties(link))),
  }
}

/** The class of an object or a tile. Tiled 1.9 saved it as `class`, and every other version as `type`. */
export function classOf(record: Fields): string {
  return record.text('type') || record.text('class')
}

function readShape(record: Fields): TiledShape {
  for (const shape of ['polygon', 'polyline'] as const) {
    if (record.has(shape)) return { shape, points: record.list(shape).map((point) => point.point('x', 'y')) }
  }
  if (record.has('text')) return { shape: 'text', text: readText(record.child('text')) }
  return { shape: (['ellipse', 'capsule', 'point'] as const).find((shape) => record.flag(shape)) ?? 'rectangle' }
}

function readText(record: Fields): TiledText {
  return {
    text: record.text('text'),
    fontFamily: record.text('fontfamily', 'sans-serif'),
    pixelSize: record.number('pixelsize', 16),
    color: record.color('color') ?? '#000000ff',
    wrap: record.flag('wrap'),
    bold: record.flag('bold'),
    italic: record.flag('italic'),
    underline: record.flag('underline'),
    strikeout: record.flag('strikeout'),
    kerning: record.flag('kerning', true),
    horizontalAlign: record.oneOf('halign', ['left', 'center', 'right', 'justify']),
    verticalAlign: record.oneOf('valign', ['top', 'center', 'bottom']),
  }
}
