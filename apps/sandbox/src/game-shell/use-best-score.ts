import { useStoredState } from 'playset'
import { useEffect, useState } from 'react'

export interface BestScore {
  readonly best: number
  /** Whether this score beat the best that there was. One that only equals it did not. */
  readonly isNew: boolean
}

/** Keeps the highest `score` that a game has had on this browser. */
export function useBestScore(game: string, score: number): BestScore {
  const [best, setBest] = useStoredState(`${game}/best`, 0)
  const [isNew, setNew] = useState(false)
  if (score !== best && isNew !== score > best) setNew(score > best)
  useEffect(() => {
    if (score > best) setBest((stored) => Math.max(stored, score))
  }, [score, best, setBest])
  return { best: Math.max(best, score), isNew }
}

export const describeBest = ({ best, isNew }: BestScore): string =>
  isNew ? 'Your best yet!' : `Best: ${best.toLocaleString('en')}`
