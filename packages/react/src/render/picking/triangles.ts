import { BackSide, Box3, DoubleSide, Vector3, type BufferGeometry, type Ray, type Side } from 'three'

/** Triangles that follow one another in a file lie close together, so a box round each run rules most of them out. */
const RUN = 64
const RUNS_PER_BLOCK = 64

/** Gives the position of a vertex of the geometry. */
export type VertexReader = (vertex: number, out: Vector3) => Vector3

export interface TriangleHit {
  /** Along the ray. Only a nearer triangle counts. */
  distance: number
  triangle: number
}

interface Block {
  readonly box: Box3
  readonly runs: Box3[]
}

const blocksByGeometry = /* @__PURE__ */ new WeakMap<BufferGeometry, Block[]>()
const a = /* @__PURE__ */ new Vector3()
const b = /* @__PURE__ */ new Vector3()
const c = /* @__PURE__ */ new Vector3()
const point = /* @__PURE__ */ new Vector3()

const triangleCount = ({ index, attributes }: BufferGeometry): number =>
  Math.floor((index ?? attributes.position).count / 3)

/** Finds the nearest triangle that faces the ray as `side` asks. `posed` replaces the geometry's own positions. */
export function hitTriangles(
  ray: Ray,
  geometry: BufferGeometry,
  side: Side,
  hit: TriangleHit,
  posed?: VertexReader,
): void {
  const { index, attributes } = geometry
  const read: VertexReader = posed ?? ((vertex, out) => out.fromBufferAttribute(attributes.position, vertex))
  const corner = (at: number, out: Vector3): Vector3 => read(index ? index.getX(at) : at, out)
  const count = triangleCount(geometry)
  const test = (first: number, end: number): void => {
    for (let triangle = first; triangle < end; triangle++) {
      corner(triangle * 3, side === BackSide ? c : a)
      corner(triangle * 3 + 1, b)
      corner(triangle * 3 + 2, side === BackSide ? a : c)
      if (!ray.intersectTriangle(a, b, c, side !== DoubleSide, point)) continue
      const distance = point.distanceTo(ray.origin)
      if (distance < hit.distance) Object.assign(hit, { distance, triangle })
    }
  }
  if (posed || count <= RUN) return test(0, count)

  if (!blocksByGeometry.has(geometry)) blocksByGeometry.set(geometry, measureBlocks(count, corner))
  blocksByGeometry.get(geometry)!.forEach(({ box, runs }, block) => {
    if (!ray.intersectsBox(box)) return
    for (let run = 0, first = block * RUNS_PER_BLOCK * RUN; run < runs.length; run++, first += RUN) {
      if (ray.intersectsBox(runs[run])) test(first, Math.min(count, first + RUN))
    }
  })
}

function measureBlocks(count: number, corner: VertexReader): Block[] {
  const blocks: Block[] = []
  for (let first = 0; first < count; first += RUN) {
    if (first % (RUN * RUNS_PER_BLOCK) === 0) blocks.push({ box: new Box3(), runs: [] })
    const run = new Box3()
    for (let at = first * 3; at < Math.min(count, first + RUN) * 3; at++) run.expandByPoint(corner(at, point))
    blocks.at(-1)!.runs.push(run)
    blocks.at(-1)!.box.union(run)
  }
  return blocks
}
