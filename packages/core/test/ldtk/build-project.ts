// Small LDtk projects. The tileset has 2 × 2 tiles of 16 pixels.

export const tile = (x: number, y: number, id: number, more: object = {}) => ({
  px: [x, y],
  src: [(id % 2) * 16, (id >> 1) * 16],
  f: 0,
  t: id,
  a: 1,
  d: [0],
  ...more,
})

const UIDS: Record<string, number> = { Walls: 1, Decor: 2, Things: 3, Shade: 4 }

export const layer = (name: string, type: string, more: object = {}) => ({
  __identifier: name,
  __type: type,
  __cWid: 4,
  __cHei: 4,
  __gridSize: 16,
  __opacity: 1,
  __pxTotalOffsetX: 0,
  __pxTotalOffsetY: 0,
  __tilesetDefUid: type === 'Tiles' || type === 'AutoLayer' ? 10 : null,
  layerDefUid: UIDS[name],
  visible: true,
  ...more,
})

export const intGrid = (rows: number[][], more: object = {}) =>
  layer('Walls', 'IntGrid', { __cWid: rows[0].length, __cHei: rows.length, intGridCsv: rows.flat(), ...more })

export const field = (name: string, type: string, value: unknown) => ({
  __identifier: name,
  __type: type,
  __value: value,
})

export const entity = (name: string, iid: string, more: object = {}) => ({
  __identifier: name,
  iid,
  defUid: 20,
  px: [0, 0],
  __pivot: [0, 0],
  width: 16,
  height: 16,
  ...more,
})

/** `layers` are front to back, as in the file. */
export const level = (name: string, layers: object[] | null, more: object = {}) => ({
  identifier: name,
  iid: `${name}-iid`,
  worldX: 0,
  worldY: 0,
  pxWid: 64,
  pxHei: 64,
  __bgColor: '#000000',
  layerInstances: layers,
  ...more,
})

interface Changes {
  root?: object
  decor?: object
  entity?: object
}

export function projectFile(levels: object[], { root, decor, entity: entityDefinition }: Changes = {}): Uint8Array {
  const intGridValues = [
    { value: 1, identifier: 'dirt', color: '#FF8000', groupUid: 1 },
    { value: 2, identifier: 'ladder', color: '#0080FF', groupUid: 0 },
    { value: 300, identifier: 'stone', color: '#808080', groupUid: 1 },
  ]
  const defs = {
    tilesets: [
      {
        uid: 10,
        identifier: 'Cave',
        relPath: 'art/tiles #1.png',
        pxWid: 32,
        pxHei: 32,
        tileGridSize: 16,
        spacing: 0,
        padding: 0,
        enumTags: [
          { enumValueId: 'Hot', tileIds: [1] },
          { enumValueId: 'Wet', tileIds: [1, 2] },
        ],
        customData: [
          { tileId: 1, data: '{"damage": 3}' },
          { tileId: 2, data: 'drip' },
        ],
      },
    ],
    layers: [
      { uid: 1, identifier: 'Walls', intGridValues, intGridValuesGroups: [{ uid: 1, identifier: 'hard' }] },
      { uid: 2, identifier: 'Decor', ...decor },
      { uid: 3, identifier: 'Things' },
      { uid: 4, identifier: 'Shade', autoSourceLayerDefUid: 1 },
    ],
    entities: [{ uid: 20, identifier: 'Thing', renderMode: 'Tile', tileRenderMode: 'Stretch', ...entityDefinition }],
  }
  return new TextEncoder().encode(
    JSON.stringify({ jsonVersion: '1.5.3', defaultGridSize: 16, worldLayout: 'Free', defs, levels, ...root }),
  )
}
