import type { ReactNode } from 'react'
import Arena from './arena.js'

/** The same game, with 2,000 goblins to a wave. */
export default function Horde(): ReactNode {
  return <Arena horde />
}
