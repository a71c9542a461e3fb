import { Game } from 'playset'
import { Hud } from './hud'
import { Level } from './level'
import { options } from './options'

export function App() {
  return (
    <Game {...options} keyboard="window" shadows hud={<Hud />} fallback={<p>This game needs WebGL 2.</p>}>
      <Level />
    </Game>
  )
}
