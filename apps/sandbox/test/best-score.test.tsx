import { renderGame } from 'playset/testing'
import { expect, test } from 'vitest'
import { describeBest, useBestScore } from '../src/game-shell/use-best-score.js'

test('the best score outlasts its game, and only a higher one is new', async () => {
  let text = ''
  const Result = ({ score }: { score: number }) => void (text = describeBest(useBestScore('test', score)))
  async function playUpTo(...scores: number[]): Promise<string> {
    const game = await renderGame(<Result score={0} />)
    for (const score of scores) await game.rerender(<Result score={score} />)
    await game.unmount()
    return text
  }
  expect(await playUpTo(10, 50)).toBe('Your best yet!')
  expect(await playUpTo(20)).toBe('Best: 50')
  expect(await playUpTo(60, 0, 60)).toBe('Best: 60')
})
