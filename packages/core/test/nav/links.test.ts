import { expect, test } from 'vitest'
import { VisibilityGraph } from '../../src/features/navigation/visibility-graph.js'
import { OutlineList } from '../../src/features/navigation/outline-list.js'
import { outlineOf, skinOf } from '../../src/features/navigation/outline.js'
import { Segment, Walls } from '../../src/features/navigation/walls.js'
import { isTangent } from '../../src/features/navigation/waypoint.js'
import { seeded } from './level.js'

const FOOTPRINT = { radius: 0.25, halfX: 0, halfY: 0 }

function pillars(count: number, side: number) {
  const random = seeded(count)
  return Array.from({ length: count }, () =>
    outlineOf({ vertices: [0, 0], faces: [], radius: random(0.1, 0.6) }, random(0, side), random(0, side), FOOTPRINT),
  )
}

function contentsOf({ outlines, faces, faceRanges, circles, boxes, cells }: OutlineList) {
  const ownFaces = outlines.map((_, i) => faces.slice(faceRanges[i * 2], faceRanges[i * 2 + 1]))
  return { outlines, ownFaces, circles, boxes, cells }
}

test.each([
  { count: 32, side: 8 },
  { count: 70, side: 8 },
  { count: 120, side: 25 },
])('the links of a sector are those that a search of every pair finds: %o', ({ count, side }) => {
  const walls = new Walls(new OutlineList().edited([], pillars(count, side)), skinOf(FOOTPRINT))
  const graph = new VisibilityGraph(walls)
  let total = 0
  for (const sector of graph.sectors.touching(graph.sectors.root.box)) {
    const links = graph.linksIn(sector.id)
    for (const from of sector.waypoints) {
      const at = from.id * 4 + from.sectors.indexOf(sector) * 2
      const expected = sector.waypoints.filter(
        (to) => to !== from && isTangent(from, to, walls) && isTangent(to, from, walls) && graph.canSee(from, to),
      )
      expect(links.subarray(graph.linkRanges[at], graph.linkRanges[at + 1]).join()).toBe(
        expected.map(({ id }) => id).join(),
      )
      total += expected.length
    }
  }
  expect(total).toBeGreaterThan(100)
})

test('an edited list of outlines equals one that was made so, also where outlines are alike', () => {
  const all = [...pillars(30, 10), ...pillars(30, 10)]
  const [kept, removed, added] = [0, 1, 2].map((part) => all.filter((_, i) => ((i * 7) % 11) % 3 === part))
  const edited = new OutlineList().edited([], [...kept, ...removed]).edited(removed, added)
  expect(contentsOf(edited)).toEqual(contentsOf(new OutlineList().edited([], [...kept, ...added])))
  expect(removed.some((outline) => edited.outlines.includes(outline))).toBe(false)
})

test('a tree of walls that copies from the one before equals one that was built afresh', () => {
  const random = seeded(2)
  const spare = pillars(400, 30)
  const skin = skinOf(FOOTPRINT)
  let walls = new Walls(new OutlineList().edited([], spare.splice(0, 300)), skin)
  while (spare.length > 0) {
    const removed = walls.outlines.filter(() => random() < 0.01)
    walls = new Walls(walls.list.edited(removed, spare.splice(0, Math.floor(random(0, 6)))), skin, walls)
    const fresh = new Walls(new OutlineList().edited([], walls.outlines), skin)
    expect(walls.boxes.join()).toBe(fresh.boxes.join())
    const line = new Segment().set(0, random(0, 30), 30, random(0, 30))
    const [found, expected] = [walls, fresh].map((each) => each.found.slice(0, each.search(line, true)))
    expect(found).toEqual(expected)
  }
})
