import { useCallback, useSyncExternalStore, type CSSProperties, type MouseEvent, type ReactNode } from 'react'
import { releaseAll } from '#core/kernel/input/devices.js'
import type { WorldInternals } from '#core/kernel/world/world.js'

const BAR: CSSProperties = { position: 'absolute', left: 8, bottom: 8, display: 'flex', gap: 4 }
const BUTTON: CSSProperties = {
  padding: '4px 10px',
  border: 0,
  borderRadius: 4,
  background: '#10131cc0',
  color: '#e8ecf6',
  font: '12px/16px system-ui, sans-serif',
}
const PRESSABLE: CSSProperties = { ...BUTTON, cursor: 'pointer' }

/** Keeps the focus in the view, so that a key that is held down still reaches the tick that a click steps. */
const keepFocus = (event: MouseEvent): void => event.preventDefault()

/** The tick at which the world is paused, if it is. Pausing changes no data, so the usual hooks would miss it. */
function usePausedTick(world: WorldInternals): number | undefined {
  const subscribe = useCallback(
    (notify: () => void) => {
      // The check is deferred, since a world may wake in the middle of a commit.
      const check = (): void => queueMicrotask(notify)
      return world.observe({ woke: check, betweenTicks: () => (world.paused ? check() : undefined) })
    },
    [world],
  )
  const read = (): number | undefined => (world.paused ? world.tick : undefined)
  return useSyncExternalStore(subscribe, read, read)
}

export function StoryButtons({ world, onRestart }: { world: WorldInternals; onRestart: () => void }): ReactNode {
  const pausedAt = usePausedTick(world)

  function toggle(): void {
    // A `play` function may have left keys down.
    if (world.paused) releaseAll(world.inputHub)
    world.paused = !world.paused
  }

  function step(): void {
    world.paused = true
    if (world.loop.holds.size === 0) world.step()
    world.wake()
  }

  const buttons = { [pausedAt === undefined ? 'Pause' : 'Resume']: toggle, Step: step, Restart: onRestart }
  return (
    <div role="group" aria-label="Game clock" style={BAR}>
      {Object.entries(buttons).map(([label, onClick], place) => (
        <button key={place} type="button" style={PRESSABLE} onMouseDown={keepFocus} onClick={onClick}>
          {label}
        </button>
      ))}
      {pausedAt !== undefined && <output style={BUTTON}>tick {pausedAt}</output>}
    </div>
  )
}
