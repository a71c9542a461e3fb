import {
  axis,
  Camera2D,
  Entity,
  FollowCamera,
  Particles,
  Scene,
  Sound,
  TileMap,
  Transform,
  useResource,
  useSystem,
} from 'playset'
import { memo, type ReactNode } from 'react'
import { changeScreen, Flow, MENU_ACTIONS, whilePlaying } from '../../game-shell/flow.js'
import { SOUNDS, soundUrl } from './effects.js'
import { LEVELS, Progress } from './state.js'
import { animateHero } from './systems/animate-hero.js'
import { controlHero } from './systems/control-hero.js'
import { freeze } from './systems/freeze.js'
import { keepTime } from './systems/keep-time.js'
import { leaveLevel } from './systems/leave-level.js'
import { meetEnemies } from './systems/meet-enemies.js'
import { meetHazards } from './systems/meet-hazards.js'
import { patrol } from './systems/patrol.js'
import { respawn } from './systems/respawn.js'
import { saveOnArrival } from './systems/save-on-arrival.js'
import { shuttle } from './systems/shuttle.js'
import { startOver } from './systems/start-over.js'
import { tumble } from './systems/tumble.js'
import { populate, sheet, SHEETS } from './things.js'

/** For `<Game>` and `renderGame` alike. */
export const OPTIONS = {
  actions: {
    ...MENU_ACTIONS,
    run: [
      axis('KeyA', 'KeyD'),
      axis('ArrowLeft', 'ArrowRight'),
      axis('GamepadLeft', 'GamepadRight'),
      axis('GamepadLeftStickLeft', 'GamepadLeftStickRight'),
    ],
    jump: ['Space', 'KeyW', 'ArrowUp', 'GamepadA'],
    drop: ['KeyS', 'ArrowDown', 'GamepadDown', 'GamepadB'],
    rewind: ['KeyR', 'GamepadLB'],
  },
}

const FILES = [...SHEETS.map(sheet), ...SOUNDS.map(soundUrl)]
const COLLIDE = { Ground: 'solid', Hazards: 'spikes' }

function useSystems(): void {
  useSystem(freeze)
  useSystem(whilePlaying(saveOnArrival))
  useSystem(whilePlaying(keepTime))
  useSystem(whilePlaying(shuttle))
  useSystem(whilePlaying(patrol))
  useSystem(whilePlaying(controlHero))
  useSystem(whilePlaying(tumble))
  useSystem(whilePlaying(respawn))
  useSystem(whilePlaying(leaveLevel))
  // These look at where physics has left things.
  useSystem(whilePlaying(meetEnemies), { phase: 'late' })
  useSystem(whilePlaying(meetHazards), { phase: 'late' })
  useSystem(whilePlaying(animateHero), { phase: 'late' })
  // Last, so that a level plays no further once it has been restarted.
  useSystem(changeScreen, { phase: 'late' })
  useSystem(startOver, { phase: 'late' })
}

const Fireflies = (): ReactNode => (
  <Entity>
    <Transform position={[0, 0, 1]} />
    <Particles
      rate={14}
      spawnSize={[640, 220, 0]}
      lifetime={[2, 4]}
      speed={[3, 10]}
      spread={Math.PI}
      size={[2, 4]}
      color="#e8ff8a"
      opacity={2}
      fadeIn={0.3}
      blending="additive"
    />
  </Entity>
)

/** Spared the render that each change of the score brings. */
const Level = memo(function Level({ index }: { index: number }): ReactNode {
  const { map, isNight } = LEVELS[index]
  const { screen } = useResource(Flow)
  return (
    <Scene preload={FILES}>
      <TileMap name="level" src={map} collide={COLLIDE}>
        {populate}
      </TileMap>
      <Entity name="camera">
        <Camera2D height={208} pixelPerfect />
        <FollowCamera target="hero" bounds="level" lookOffset={[24, 16, 0]} deadZone={[16, 48, 0]} damping={0.1} />
        {isNight && <Fireflies />}
      </Entity>
      <Entity name="music">
        <Sound
          src={soundUrl('music-cheerful')}
          bus="music"
          speed={isNight ? 0.84 : 1}
          volume={screen === 'playing' ? 0.4 : 0}
          loop
        />
      </Entity>
    </Scene>
  )
})

/** The whole game but for its HUD. A new key mounts a fresh level. */
export function Journey(): ReactNode {
  const [attempt, level] = useResource(Progress, (progress) => [progress.attempt, progress.level])
  useSystems()
  return <Level key={`${attempt}/${level}`} index={level} />
}
