import type { Page } from 'playwright'
import { expect, test } from 'vitest'
import { emulateFingers, findPatch, serveSandbox } from './support/sandbox.js'

const open = serveSandbox()

const textOf = (page: Page, label: string) => () => page.getByLabel(label, { exact: true }).textContent()

/** Waits for frames that hold at least this much play, of which one frame holds a quarter of a second at most. */
function gameSeconds(page: Page, seconds: number): Promise<void> {
  return page.evaluate(async (left) => {
    for (let last = await new Promise(requestAnimationFrame); left > 0;) {
      const now = await new Promise(requestAnimationFrame)
      left -= Math.min(0.25, (now - last) / 1000)
      last = now
    }
  }, seconds)
}

test('Enter starts, D runs to coins, Space jumps, and Escape pauses', async () => {
  const page = await open('?scene=platformer')
  await page.setViewportSize({ width: 480, height: 270 })
  await page.getByRole('heading', { name: 'Fox Trot' }).waitFor()
  await expect.poll(async () => (await findPatch(page, 'green')).share).toBeGreaterThan(0.02)
  await page.keyboard.press('Enter')
  await expect.poll(textOf(page, 'Coins')).toBe('0')

  await page.keyboard.down('d')
  await expect.poll(textOf(page, 'Coins')).toBe('9')
  // A crate stops the run, below the tenth coin.
  await gameSeconds(page, 3)
  await page.keyboard.up('d')
  await page.keyboard.down('Space')
  await expect.poll(textOf(page, 'Coins')).toBe('10')

  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: 'Restart' }).click()
  await expect.poll(textOf(page, 'Score')).toBe('00000')
})

test('on a phone, one thumb runs while the other rewinds and pauses', async () => {
  const page = await open('?scene=none')
  await page.setViewportSize({ width: 480, height: 270 })
  const { touch, lift } = await emulateFingers(page)
  await page.goto(page.url().replace('none', 'platformer&play'))
  await touch(0, page.getByRole('application', { name: 'run' }), 50)
  await expect.poll(textOf(page, 'Coins')).not.toBe('0')
  await touch(1, page.getByRole('button', { name: 'Rewind' }))
  await expect.poll(textOf(page, 'Coins')).toBe('0')
  await lift(1)
  // The stick is still held.
  await expect.poll(textOf(page, 'Coins')).not.toBe('0')

  await touch(1, page.getByLabel('Pause', { exact: true }))
  await lift(1)
  await page.getByRole('heading', { name: 'Paused' }).waitFor()
})

test('a gamepad starts, runs, saves and loads, and music comes out only during play', async () => {
  const page = await open('?scene=none')
  await page.setViewportSize({ width: 480, height: 270 })
  await page.addInitScript(() => {
    // Chromium cannot be given a gamepad, so this stands in for what it would report.
    const pad = { mapping: 'standard', axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })) }
    navigator.getGamepads = () => [null, pad as unknown as Gamepad]
    let speakers: AnalyserNode | undefined
    const connect = Reflect.get(AudioNode.prototype, 'connect') as (this: AudioNode, to: unknown) => AudioNode
    Reflect.set(AudioNode.prototype, 'connect', function (this: AudioNode, to: unknown) {
      if (to instanceof AudioDestinationNode)
        speakers = connect.call(this, new AnalyserNode(this.context)) as AnalyserNode
      return connect.call(this, to)
    })
    function peak(): number {
      const samples = new Float32Array(2048)
      speakers?.getFloatTimeDomainData(samples)
      return Math.max(...samples)
    }
    Object.assign(window, { pad, peak })
  })
  await page.goto(page.url().replace('none', 'platformer'))
  const peak = () => page.evaluate<number>('peak()')
  const [Y, RB, START] = [3, 5, 9]
  async function press(button: number): Promise<void> {
    for (const value of [1, 0]) {
      await page.evaluate(`pad.buttons[${button}].value = ${value}`)
      await gameSeconds(page, 0.03)
    }
  }

  await expect.poll(async () => (await findPatch(page, 'green')).share).toBeGreaterThan(0.02)
  // Browsers allow sound only after a click or a key.
  await page.getByRole('heading', { name: 'Fox Trot' }).click()
  await press(START)
  await expect.poll(peak).toBeGreaterThan(0.02)
  await press(START)
  await expect.poll(peak).toBeLessThan(0.001)
  await press(RB)
  await page.getByText('Game saved').waitFor({ state: 'attached' })

  await press(START)
  await page.evaluate('pad.axes[0] = 1')
  await expect.poll(textOf(page, 'Coins')).not.toBe('0')
  await page.evaluate('pad.axes[0] = 0')
  await press(START)
  await press(Y)
  await expect.poll(textOf(page, 'Coins')).toBe('0')
  await expect.poll(peak).toBeGreaterThan(0.02)
})

test('20 restarts leave nothing behind on the GPU or the page', async () => {
  const page = await open('?scene=none')
  await page.addInitScript(() => {
    const living = new Set<unknown>()
    const gl = WebGL2RenderingContext.prototype as unknown as Record<string, (...given: unknown[]) => unknown>
    for (const kind of ['Buffer', 'Texture', 'Program', 'VertexArray', 'Framebuffer', 'Renderbuffer']) {
      const [create, destroy] = [gl[`create${kind}`], gl[`delete${kind}`]]
      gl[`create${kind}`] = function () {
        const made = create.call(this)
        living.add(made)
        return made
      }
      gl[`delete${kind}`] = function (made) {
        living.delete(made)
        return destroy.call(this, made)
      }
    }
    Object.assign(window, { living })
  })
  await page.setViewportSize({ width: 480, height: 270 })
  await page.goto(page.url().replace('none', 'platformer&play'))
  const devtools = await page.context().newCDPSession(page)

  async function counts(): Promise<{ gpu: number; listeners: number }> {
    const { result } = await devtools.send('Runtime.evaluate', {
      expression: `({
        gpu: living.size,
        listeners: [window, document, document.querySelector('canvas')]
          .flatMap((target) => Object.values(getEventListeners(target)).flat()).length,
      })`,
      includeCommandLineAPI: true,
      returnByValue: true,
    })
    return result.value
  }
  async function restart(): Promise<void> {
    await page.keyboard.press('Escape')
    await page.getByRole('button', { name: 'Restart' }).dispatchEvent('click')
    await drawn()
  }
  async function drawn(): Promise<void> {
    await page.getByLabel('Pause', { exact: true }).waitFor()
    await expect.poll(async () => (await findPatch(page, 'green')).share, { interval: 10 }).toBeGreaterThan(0.02)
  }

  await drawn()
  // The first key press starts the page's audio, which stays.
  await restart()
  const start = await counts()
  expect(start.gpu).toBeGreaterThan(10)
  for (let round = 0; round < 20; round++) await restart()
  await expect.poll(counts).toEqual(start)
})
