import { parseXml, XmlElement } from '@rgrove/parse-xml'

type JsonRecord = Map<string, unknown>

/**
 * Reads a TMX, TSX or TX file into the shape that Tiled's JSON has, so that the same code reads both. Throws if the
 * text is not XML.
 */
export function readXml(text: string): JsonRecord {
  const root = parseXml(text).root!
  return toRecord(root).set('type', root.name)
}

function elementsOf(parent: XmlElement): XmlElement[] {
  return parent.children.filter((node) => node instanceof XmlElement)
}

function toRecord(element: XmlElement): JsonRecord {
  const record: JsonRecord = new Map(Object.entries(element.attributes))
  for (const child of elementsOf(element)) addChild(record, element.name, child)
  return record
}

function append(record: JsonRecord, key: string, item: JsonRecord): void {
  const list = record.get(key)
  if (Array.isArray(list)) list.push(item)
  else record.set(key, [item])
}

/** Stores an element in its parent's record, under the key that JSON has for it. Unknown elements are skipped. */
function addChild(record: JsonRecord, parent: string, child: XmlElement): void {
  const { name, attributes } = child
  switch (name) {
    case 'tileset':
      if (parent === 'map') append(record, 'tilesets', toRecord(child))
      else record.set(name, toRecord(child))
      break
    case 'object':
      if (parent === 'template') record.set(name, toRecord(child))
      else append(record, 'objects', toRecord(child))
      break
    case 'layer':
    case 'objectgroup':
    case 'imagelayer':
    case 'group':
      if (parent === 'tile') record.set(name, toRecord(child))
      else append(record, 'layers', toRecord(child).set('type', name === 'layer' ? 'tilelayer' : name))
      break
    case 'tile':
      append(record, 'tiles', toRecord(child))
      break
    case 'tileoffset':
    case 'grid':
      record.set(name, toRecord(child))
      break
    case 'animation':
      record.set(name, elementsOf(child).map(toRecord))
      break
    case 'properties':
      record.set(name, elementsOf(child).map(toProperty))
      break
    case 'text':
      record.set(name, toRecord(child).set('text', child.text))
      break
    case 'ellipse':
    case 'capsule':
    case 'point':
      record.set(name, true)
      break
    case 'polygon':
    case 'polyline':
      record.set(name, (attributes['points']?.match(/\S+/g) ?? []).map(toPoint))
      break
    case 'image':
      record.set('image', attributes['source'])
      record.set('imagewidth', attributes['width'])
      record.set('imageheight', attributes['height'])
      record.set('transparentcolor', attributes['trans'])
      break
    case 'data':
      addCells(record, child)
      break
  }
}

/** Stores a tile layer's `<data>`: its chunks if it has any, and else its cells. */
function addCells(layer: JsonRecord, data: XmlElement): void {
  layer.set('encoding', data.attributes['encoding'])
  layer.set('compression', data.attributes['compression'])
  for (const chunk of elementsOf(data).filter((element) => element.name === 'chunk')) {
    append(layer, 'chunks', new Map<string, unknown>(Object.entries(chunk.attributes)).set('data', cellsOf(chunk)))
  }
  if (!layer.has('chunks')) layer.set('data', cellsOf(data))
}

function toPoint(pair: string): JsonRecord {
  const [x, ...rest] = pair.split(',')
  return new Map<string, unknown>().set('x', x).set('y', rest.join())
}

function cellsOf(element: XmlElement): string | number[] {
  const tiles = elementsOf(element)
  return tiles.length ? tiles.map(({ attributes }) => Number(attributes['gid'] ?? 0)) : element.text
}

function toProperty(element: XmlElement): JsonRecord {
  const record = toRecord(element)
  if (record.get('type') === 'list') return record.set('value', elementsOf(element).map(toProperty))
  // A string of several lines is the element's text.
  return record.has('value') || record.get('type') === 'class' ? record : record.set('value', element.text)
}
