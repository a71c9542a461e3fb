import type { ReactNode } from 'react'
import type { Timing } from './profiler.js'
import { shortName } from './short-name.js'

export function totalOf(timings: readonly Timing[]): number {
  return timings.reduce((total, { milliseconds }) => total + milliseconds, 0)
}

/** A table of times, each with a bar for its share. */
export function Timings({
  title,
  timings,
}: {
  readonly title: string
  readonly timings: readonly Timing[]
}): ReactNode {
  const total = totalOf(timings)
  return (
    <table>
      <caption>{title}</caption>
      <tbody>
        {timings.map(({ name, milliseconds }, row) => (
          <tr key={row} style={{ backgroundSize: `${(milliseconds / (total || 1)) * 100}% 100%` }}>
            <th scope="row">{shortName(name)}</th>
            <td>{milliseconds.toFixed(2)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
