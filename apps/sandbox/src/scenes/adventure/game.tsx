import { axis, dpad, Entity, leftStick, Scene, Sound, useResource, useSystem, wasd, type GameProps } from 'playset'
import type { ReactNode } from 'react'
import { changeScreen, Flow, MENU_ACTIONS, whilePlaying } from '../../game-shell/flow.js'
import { Eye } from './eye.js'
import { MUSIC, PRELOAD } from './files.js'
import { Level } from './level.js'
import { Marker } from './marker.js'
import { Sky } from './scenery.js'
import { Quest } from './state.js'
import { commandGuards } from './systems/command-guards.js'
import { driveCart } from './systems/drive-cart.js'
import { followQuest } from './systems/follow-quest.js'
import { freeze } from './systems/freeze.js'
import { moveHero } from './systems/move-hero.js'
import { rescue } from './systems/rescue.js'
import { swingSword } from './systems/swing-sword.js'
import { ageWounds, takeBlows } from './systems/take-blows.js'

/** For `<Game>` and `renderGame` alike. */
export const ADVENTURE_OPTIONS = {
  gravity: [0, -14, 0],
  actions: {
    ...MENU_ACTIONS,
    move: [wasd, leftStick, dpad],
    jump: ['Space', 'GamepadA'],
    attack: ['KeyF', 'GamepadX'],
    roll: ['ShiftLeft', 'ShiftRight', 'GamepadB'],
    use: ['KeyE', 'GamepadY'],
    pedals: axis('GamepadLT', 'GamepadRT'),
  },
} satisfies GameProps

/** The whole game but for its HUD. */
export function AdventureScene(): ReactNode {
  const restarts = useResource(Flow, (flow) => flow.restarts)
  return (
    <Scene preload={PRELOAD}>
      <Rules />
      <Sky />
      <Music />
      <Scene key={restarts} resets={[Quest]}>
        <Level />
        <Marker />
        <Eye />
      </Scene>
    </Scene>
  )
}

/** The systems, in the order in which they run. */
function Rules(): null {
  useSystem(freeze)
  useSystem(whilePlaying(driveCart))
  useSystem(whilePlaying(moveHero))
  useSystem(whilePlaying(swingSword))
  useSystem(whilePlaying(commandGuards))
  useSystem(whilePlaying(rescue))
  useSystem(whilePlaying(takeBlows))
  useSystem(whilePlaying(followQuest))
  useSystem(ageWounds, { whileFrozen: false })
  // Last, so that after a restart the others meet only the new scene.
  useSystem(changeScreen)
  return null
}

function Music(): ReactNode {
  const { screen } = useResource(Flow)
  const isAlarm = useResource(Quest, ({ stage }) => stage === 'escape')
  return (
    <Entity name="music">
      <Sound
        src={isAlarm ? MUSIC.alarm : MUSIC.calm}
        bus="music"
        loop
        playing={screen === 'playing' || screen === 'paused'}
        volume={screen === 'paused' ? 0.08 : 0.3}
      />
    </Entity>
  )
}
