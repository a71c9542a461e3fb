import { defineEvent, defineResource, i32, oneOf, type Input, type Tick } from 'playset'

/** Which screen shows, and how often the game has been restarted. A `<Scene key={restarts}>` restarts with it. */
export const Flow = defineResource('Flow', {
  screen: oneOf('title', 'playing', 'paused', 'over', 'won'),
  restarts: i32(),
})

/** Has the menus make an autosave. */
export const SavePoint = defineEvent('SavePoint', {})

/** Spread these into a game's actions. */
export const MENU_ACTIONS = {
  confirm: ['Enter', 'NumpadEnter', 'GamepadStart'],
  pause: ['Escape', 'KeyP', 'GamepadStart'],
  restart: ['KeyN', 'GamepadBack'],
  save: ['KeyK', 'GamepadRB'],
  load: ['KeyL', 'GamepadY'],
  loadOlder: ['KeyO', 'GamepadLT'],
}

/** Moves between the screens. The game itself chooses only `over` and `won`. */
export function changeScreen({ world, input }: Tick): void {
  const flow = world.resource(Flow)
  const { screen } = flow
  const [confirm, pause, restart] = [input.pressed('confirm'), input.pressed('pause'), input.pressed('restart')]

  if (screen === 'title') {
    if (confirm) flow.screen = 'playing'
  } else if (screen === 'playing') {
    if (pause) flow.screen = 'paused'
  } else if (screen === 'paused' && !restart) {
    if (confirm || pause) flow.screen = 'playing'
  } else if (confirm || restart) {
    flow.restarts++
    flow.screen = 'playing'
  }
}

/** Makes a system rest on every other screen. Ticks go on during a pause, so that input, replayed too, can end it. */
export function whilePlaying<T extends Tick>(system: (tick: T) => void): (tick: T) => void {
  const gated = (tick: T): void => {
    if (tick.world.resource(Flow).screen === 'playing') system(tick)
  }
  // Errors, `before` and `after` know a system by its name.
  return Object.defineProperty(gated, 'name', { value: system.name })
}

/** Presses an action for one tick, as a key would. */
export function tap(input: Input, action: string): void {
  input.set(action, true)
  input.set(action, false)
}
