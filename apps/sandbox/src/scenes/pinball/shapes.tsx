import { atan2, cos, Entity, Material, MeshRenderer, sin, Transform } from 'playset'
import type { ReactNode } from 'react'

export type Points = readonly (readonly [x: number, y: number])[]

/** Points on a circle, from one angle to another. */
export const arc = (x: number, y: number, radius: number, from: number, to: number, steps: number): Points =>
  Array.from({ length: steps + 1 }, (_, i) => {
    const angle = from + ((to - from) * i) / steps
    return [x + cos(angle) * radius, y + sin(angle) * radius]
  })

export const disc = (radius: number): Points => arc(0, 0, radius, 0, Math.PI * 2, 40).slice(1)

export const mirrored = (points: Points, side: number): Points => points.map(([x, y]) => [x * side, y])

/** The outline of a line with round ends, whose half width goes from `radius` to `endRadius`. */
export function stroke(line: Points, radius: number, endRadius: number = radius): Points {
  const last = line.length - 1
  const headings = line.slice(1).map(([x, y], i) => atan2(y - line[i][1], x - line[i][0]))
  const side = (turn: number): Points =>
    line.slice(1, last).map(([x, y], i) => {
      const bend = atan2(sin(headings[i + 1] - headings[i]), cos(headings[i + 1] - headings[i]))
      const [angle, reach] = [headings[i] + bend / 2 + turn, radius / cos(bend / 2)]
      return [x + cos(angle) * reach, y + sin(angle) * reach]
    })
  const quarter = Math.PI / 2
  return [
    ...arc(...line[0], radius, headings[0] + quarter, headings[0] + quarter * 3, 8),
    ...side(-quarter),
    ...arc(...line[last], endRadius, headings[last - 1] - quarter, headings[last - 1] + quarter, 8),
    ...side(quarter).toReversed(),
  ]
}

/** An OBJ model of one flat face, as a URL. */
function flatModel(points: Points): string {
  const corners = points.map(([x, y]) => `v ${x.toFixed(2)} ${y.toFixed(2)} 0`)
  return `data:model/obj,${encodeURIComponent([...corners, `f ${points.map((_, i) => i + 1).join(' ')}`].join('\n'))}`
}

interface FlatProps {
  readonly points: Points
  readonly color: string
  readonly opacity?: number
  readonly position?: readonly number[]
  readonly name?: string
}

/** A shape of one colour. */
export const Flat = ({ points, color, opacity = 1, position = [0, 0, 0], name = 'paint' }: FlatProps): ReactNode => (
  <Entity name={name}>
    <Transform position={position} />
    <MeshRenderer src={flatModel(points)} color={color} />
    <Material type="unlit" side="double" opacity={opacity} />
  </Entity>
)

/** A neon tube: a pale core in a coloured line, with a halo. `outline` gives the shape with a margin round it. */
export const Neon = ({ outline, color }: { outline: (margin: number) => Points; color: string }): ReactNode => (
  <>
    <Flat points={outline(9)} color={color} opacity={0.07} position={[0, 0, -2]} />
    <Flat points={outline(4)} color={color} opacity={0.16} position={[0, 0, -1]} />
    <Flat points={outline(0)} color={color} />
    <Flat points={outline(-2.6)} color="#ffffff" opacity={0.75} position={[0, 0, 0.5]} />
  </>
)
