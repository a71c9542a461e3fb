import { onTestFinished } from 'vitest'
import { leftStick, wasd } from '../../../core/src/kernel/input/bindings.js'
import { InputHub } from '../../../core/src/kernel/input/input-hub.js'
import { attachInput } from '../../src/hosts/input/attach-input.js'

/** A 200 by 100 view with a HUD under it, attached to a hub for the length of the test. */
export function mountInput(hud = '', keyboard: 'focus' | 'window' = 'focus') {
  const element = document.createElement('div')
  element.tabIndex = 0
  element.dataset.playsetGame = ''
  element.style.width = '200px'
  element.innerHTML = `<div><canvas width="200" height="100" style="display: block"></canvas></div>${hud}`
  document.body.append(element)
  const canvas = element.querySelector('canvas')!
  const hub = new InputHub({ jump: ['Space', 'GamepadA'], move: [wasd, leftStick] })
  const attached = attachInput(hub, element, { keyboard, canvas })
  onTestFinished(() => {
    attached.detach()
    element.remove()
  })
  const find = (selector: string) => element.querySelector<HTMLInputElement>(selector)!
  return { element, canvas, hub, input: hub.input, attached, find }
}
