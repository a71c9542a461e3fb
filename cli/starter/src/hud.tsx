import { TouchStick, useResource } from 'playset'
import { GEM_COUNT, Score } from './gem'

export function Hud() {
  const { gems } = useResource(Score)
  return (
    <>
      <p className="score">
        Gems: {gems} / {GEM_COUNT}
      </p>
      {gems === 0 && <p className="message">Walk with WASD or the arrows</p>}
      {gems === GEM_COUNT && <p className="message">You found them all! Now edit src/level.tsx</p>}
      <TouchStick action="move" />
    </>
  )
}
