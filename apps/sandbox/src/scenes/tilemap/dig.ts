import { cellAt, getMap, getTile, playSound, screenToWorld, setTile, type Tick } from 'playset'

/** A click removes the ground tile under the pointer, or puts a crate where there is none. */
export function dig({ world, input }: Tick): void {
  const map = getMap(world, 'map')
  if (!map || !input.pressed('MouseLeft')) return
  const { x, y } = cellAt(world, 'map', screenToWorld(world, input.pointer))
  if (x < 0 || y < 0 || x >= map.width || y >= map.height) return

  if (getTile(world, 'map', 'Ground', x, y)) {
    setTile(world, 'map', 'Ground', x, y, 0)
    // The grass that grew on it goes too.
    if (getTile(world, 'map', 'Foreground', x, y - 1)?.className === '')
      setTile(world, 'map', 'Foreground', x, y - 1, 0)
    playSound(world, 'assets/sounds/hit.wav', { volume: 0.6 })
  } else {
    setTile(world, 'map', 'Ground', x, y, 'crate')
    playSound(world, 'assets/sounds/stomp.wav', { volume: 0.6 })
  }
}
