import { Game } from 'playset'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Hud } from './hud'
import { Level } from './level'
import { options } from './options'

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Game {...options} keyboard="window" shadows hud={<Hud />} fallback={<p>This game needs WebGL 2.</p>}>
      <Level />
    </Game>
  </StrictMode>,
)
