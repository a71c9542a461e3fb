import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { mountInput } from './mount-input.js'

function addToPage(html: string) {
  document.body.insertAdjacentHTML('beforeend', html)
  const node = document.body.lastElementChild as HTMLElement
  onTestFinished(() => node.remove())
  return node
}

test('a click on a view gives that game the keys, and takes them from the other', async () => {
  const [first, second] = [mountInput(), mountInput()]
  await userEvent.click(first.canvas)
  await userEvent.keyboard('{w>}')
  expect([first.input.vector('move'), first.input.pressed('MouseLeft')]).toEqual([{ x: 0, y: 1 }, true])
  await userEvent.click(second.canvas)
  expect([first.input.held('move'), second.input.held('move')]).toEqual([false, true])
  await userEvent.keyboard('{/w} ')
  expect([first.input.pressed('jump'), second.input.pressed('jump')]).toEqual([false, true])
})

test.each([
  ['a button', '<button>Go</button>'],
  ['a checkbox', '<input type="checkbox">'],
  ['the label of a checkbox', '<label>Sound <input type="checkbox" style="width: 5px"></label>'],
  ['a slider', '<input type="range">'],
])('after a click on %s in the HUD, Space jumps and does not press it again', async (_, hud) => {
  const { element, input, find } = mountInput(hud)
  const onClick = vi.fn()
  find('button,input').addEventListener('click', onClick)
  await userEvent.click(element.lastElementChild!)
  await userEvent.keyboard(' ')
  expect(onClick).toHaveBeenCalledTimes(1)
  expect([input.pressed('jump'), input.pressed('MouseLeft')]).toEqual([true, false])
})

test('a key stays held through a click on a HUD button that then goes away', async () => {
  const { canvas, input, find } = mountInput('<button onclick="this.remove()">Go</button>')
  await userEvent.click(canvas)
  await userEvent.keyboard('{w>}')
  await userEvent.click(find('button'))
  expect([find('button'), input.held('move')]).toEqual([null, true])
  await userEvent.keyboard('{/w} ')
  expect([input.held('move'), input.pressed('jump')]).toEqual([false, true])
})

test('a HUD button reached by Tab is pressed by Space, and the focus comes back when it goes', async () => {
  const { canvas, input, find } = mountInput('<button onclick="this.remove()">Go</button>')
  await userEvent.click(canvas)
  await userEvent.tab()
  await userEvent.keyboard(' ')
  expect([find('button'), input.pressed('jump')]).toEqual([null, false])
  await userEvent.keyboard(' ')
  expect(input.pressed('jump')).toBe(true)
})

test('a HUD button may hand the focus to a field', async () => {
  const { input, find } = mountInput('<button onclick="this.nextSibling.focus()">Chat</button><input>')
  await userEvent.click(find('button'))
  await userEvent.keyboard('a d')
  expect([find('input').value, input.pressed('move'), input.pressed('jump')]).toEqual(['a d', false, false])
})

test.each(['open', 'closed'] as const)('a field in a shadow tree that is %s keeps its keys', async (mode) => {
  const { input, find } = mountInput('<name-field style="display: inline-block"></name-field>', 'window')
  const field = find('name-field').attachShadow({ mode }).appendChild(document.createElement('input'))
  await userEvent.click(find('name-field'))
  await userEvent.keyboard('w s')
  expect([field.value, input.pressed('move')]).toEqual(['w s', false])
})

test('a bound key has no default, so it cannot scroll the page; another key scrolls', async () => {
  const { canvas } = mountInput()
  const tall = addToPage('<div style="height: 5000px"></div>')
  onTestFinished(() => scrollTo(0, 0))
  const prevented: boolean[] = []
  const note = (event: Event) => prevented.push(event.defaultPrevented)
  addEventListener('keydown', note)
  onTestFinished(() => removeEventListener('keydown', note))
  await userEvent.click(canvas)
  await userEvent.keyboard(' {End}')
  expect(prevented).toEqual([true, false])
  await expect.poll(() => tall.getBoundingClientRect().bottom).toBeLessThanOrEqual(innerHeight + 1)
})

test('a drag goes on outside the view', async () => {
  const { canvas, hub, input } = mountInput()
  const below = addToPage('<div style="width: 200px; height: 100px"></div>')
  await userEvent.hover(canvas)
  hub.beginTick()
  hub.endTick()
  await userEvent.dragAndDrop(canvas, below)
  expect(input.pointer.y).toBeCloseTo(-2, 1)
  expect(input.pointer.dy).toBeCloseTo(100, -1)
  expect([input.released('MouseLeft'), input.pointer.down]).toEqual([true, false])
})

test('pointer lock is tracked, and motion goes on under it', async () => {
  const { canvas, input } = mountInput()
  canvas.addEventListener('click', () => void canvas.requestPointerLock(), { once: true })
  await userEvent.click(canvas, { position: { x: 20, y: 20 } })
  await expect.poll(() => input.pointer.locked).toBe(true)
  const before = input.pointer.dx
  let moved = 0
  canvas.addEventListener('pointermove', (event) => (moved += event.movementX))
  await userEvent.hover(canvas, { position: { x: 60, y: 20 }, force: true })
  expect(moved).not.toBe(0)
  expect([input.pointer.x, input.pointer.dx - before]).toEqual([0, moved])
  document.exitPointerLock()
  await expect.poll(() => input.pointer.locked).toBe(false)
})

test('a lock on an element round the game counts, and its clicks and motion arrive', async () => {
  const { element, input } = mountInput()
  const wrapper = addToPage('<div style="width: 200px"></div>')
  wrapper.append(element)
  wrapper.addEventListener('click', () => void wrapper.requestPointerLock(), { once: true })
  await userEvent.click(wrapper)
  await expect.poll(() => input.pointer.locked).toBe(true)
  const { dx } = input.pointer
  wrapper.dispatchEvent(new PointerEvent('pointermove', { movementX: 7, bubbles: true }))
  wrapper.dispatchEvent(new PointerEvent('pointerdown', { buttons: 1, bubbles: true }))
  expect([input.pointer.dx - dx, input.pointer.down]).toEqual([7, true])
  document.exitPointerLock()
  await expect.poll(() => input.pointer.locked).toBe(false)
})

test('two clicks before a tick reach a tick each, at their own places', async () => {
  const { canvas, hub, input } = mountInput()
  for (const x of [50, 150]) await userEvent.click(canvas, { position: { x, y: 50 } })
  const sides = [0, 1].map(() => {
    hub.beginTick()
    const side = input.pressed('MouseLeft') && Math.sign(input.pointer.x)
    hub.endTick()
    return side
  })
  expect(sides).toEqual([-1, 1])
})
