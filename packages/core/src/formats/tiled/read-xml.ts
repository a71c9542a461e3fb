import { parseXml, XmlElement } from '@rgrove/parse-xml'

type JsonRecord = Map<string, unknown>

/** Reads a TMX, TSX or TX file into the shape of its JSON twin, so that one reader serves both. Throws if it is not XML. */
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

function addChild(record: JsonRecord, parent: string, child: XmlElement): unknown {
  const { name, attributes } = child
  switch (name) {
    case 'tileset':
      return parent === 'map' ? append(record, 'tilesets', toRecord(child)) : record.set(name, toRecord(child))
    case 'object':
      return parent === 'template' ? record.set(name, toRecord(child)) : append(record, 'objects', toRecord(child))
    case 'layer':
    case 'objectgroup':
    case 'imagelayer':
    case 'group':
      if (parent === 'tile') return record.set(name, toRecord(child))
      return append(record, 'layers', toRecord(child).set('type', name === 'layer' ? 'tilelayer' : name))
    case 'tile':
      return append(record, 'tiles', toRecord(child))
    case 'tileoffset':
    case 'grid':
      return record.set(name, toRecord(child))
    case 'animation':
      return record.set(name, elementsOf(child).map(toRecord))
    case 'properties':
      return record.set(name, elementsOf(child).map(toProperty))
    case 'text':
      return record.set(name, toRecord(child).set('text', child.text))
    case 'ellipse':
    case 'capsule':
    case 'point':
      return record.set(name, true)
    case 'polygon':
    case 'polyline':
      return record.set(name, (attributes['points']?.match(/\S+/g) ?? []).map(toPoint))
    case 'image':
      return record
        .set('image', attributes['source'])
        .set('imagewidth', attributes['width'])
        .set('imageheight', attributes['height'])
        .set('transparentcolor', attributes['trans'])
    case 'data':
      record.set('encoding', attributes['encoding']).set('compression', attributes['compression'])
      for (const chunk of elementsOf(child).filter((element) => element.name === 'chunk')) {
        append(record, 'chunks', new Map<string, unknown>(Object.entries(chunk.attributes)).set('data', cellsOf(chunk)))
      }
      return record.has('chunks') || record.set('data', cellsOf(child))
    default:
      return undefined
  }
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
