import { arrows, dpad, Entity, leftStick, Scene, Sound, useResource, useSystem, wasd, type GameProps } from 'playset'
import type { ReactNode } from 'react'
import { changeScreen, Flow, MENU_ACTIONS, whilePlaying } from '../../game-shell/flow.js'
import { Eye } from './eye.js'
import { MUSIC, PRELOAD } from './files.js'
import { Grounds } from './grounds.js'
import { HealthBars } from './health-bars.js'
import { Hero } from './hero.js'
import { Battle, Viewpoint, Warren } from './state.js'
import { calmFury } from './systems/calm-fury.js'
import { clubHeroine } from './systems/club-heroine.js'
import { collectPickUps } from './systems/collect-pick-ups.js'
import { commandHeroine } from './systems/command-heroine.js'
import { driveGoblins } from './systems/drive-goblins.js'
import { fadeWounds } from './systems/fade-wounds.js'
import { freeze } from './systems/freeze.js'
import { moveHeroine } from './systems/move-heroine.js'
import { sendWaves } from './systems/send-waves.js'
import { sinkCorpses } from './systems/sink-corpses.js'
import { strikeGoblins } from './systems/strike-goblins.js'
import { switchCamera } from './systems/switch-camera.js'
import { takeBlows } from './systems/take-blows.js'

/** For `<Game>` and `renderGame` alike. */
export const ARENA_OPTIONS = {
  collisionPlane: 'xz',
  // Older saves hold the best score.
  dropped: ['Best'],
  actions: {
    ...MENU_ACTIONS,
    move: [wasd, arrows, leftStick, dpad],
    attack: ['Space', 'GamepadA', 'GamepadX'],
    dodge: ['ShiftLeft', 'ShiftRight', 'GamepadB'],
    freeCamera: ['Digit1', 'Numpad1'],
    gameCamera: ['Digit2', 'Numpad2'],
    otherCamera: 'GamepadY',
  },
} satisfies GameProps

const SMALL = { radius: 15, hp: 100, warren: {} }
const HORDE = {
  radius: 42,
  hp: 400,
  warren: { firstWave: 2000, growth: 0, innerRadius: 8, outerRadius: 40, interval: 0, goblinHp: 1, castShadows: false },
}

/** The whole game but for its HUD. With `horde`, each wave is 2,000 goblins. */
export function ArenaScene({ horde = false }: { readonly horde?: boolean }): ReactNode {
  const { radius, hp, warren } = horde ? HORDE : SMALL
  const { restarts } = useResource(Flow)
  return (
    <Scene preload={PRELOAD}>
      <Rules />
      <Grounds radius={radius} />
      <Eye />
      <Music />
      <HealthBars />
      <Scene key={restarts} resets={[Battle, Viewpoint]}>
        <Hero hp={hp} />
        <Entity name="warren">
          <Warren {...warren} />
        </Entity>
      </Scene>
    </Scene>
  )
}

/** The systems, in the order in which they run. */
function Rules(): null {
  useSystem(switchCamera)
  useSystem(freeze)
  useSystem(whilePlaying(sendWaves))
  useSystem(whilePlaying(commandHeroine))
  useSystem(whilePlaying(moveHeroine))
  useSystem(whilePlaying(strikeGoblins))
  useSystem(whilePlaying(takeBlows))
  useSystem(whilePlaying(driveGoblins))
  useSystem(whilePlaying(clubHeroine))
  useSystem(whilePlaying(collectPickUps))
  useSystem(whilePlaying(calmFury))
  useSystem(whilePlaying(sinkCorpses))
  useSystem(fadeWounds, { whileFrozen: false })
  // Last, so that after a restart the others meet only the new scene.
  useSystem(changeScreen)
  return null
}

function Music(): ReactNode {
  const { screen } = useResource(Flow)
  const playing = screen === 'playing' || screen === 'paused'
  return (
    <Entity name="music">
      <Sound src={MUSIC} bus="music" loop playing={playing} volume={screen === 'paused' ? 0.08 : 0.35} />
    </Entity>
  )
}
