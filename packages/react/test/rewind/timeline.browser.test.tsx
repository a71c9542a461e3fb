import { createWorld, defineResource, Game, Transform } from 'playset'
import { Inspector } from 'playset/devtools'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { expect, onTestFinished, test, vi } from 'vitest'
import { page, userEvent } from 'vitest/browser'

const Count = defineResource('Count', { ticks: 0 })
const button = (name: string) => page.getByRole('button', { name, exact: true })

async function show() {
  const host = document.body.appendChild(document.createElement('div'))
  host.style.cssText = 'width: 400px; height: 580px'
  const root = createRoot(host)
  const world = createWorld()
  world.timeScale = 0
  world.use(Count, Transform)
  world.addSystem(() => world.resource(Count).ticks++)
  onTestFinished(() => {
    root.unmount()
    host.remove()
    world.dispose()
  })
  root.render(
    <StrictMode>
      <Game world={world} dpr={0.1}>
        <Inspector timeline editing />
      </Game>
    </StrictMode>,
  )
  await expect.element(button('Keep history')).toHaveAttribute('aria-pressed', 'true')
  return world
}

test('the slider scrubs, which empties Undo, and the game plays on from there', async () => {
  const world = await show()
  world.step(120)
  await button('New').click()
  await expect.element(button('Undo')).toBeEnabled()

  await page.getByRole('slider', { name: 'Tick' }).click()
  await userEvent.keyboard('{Home}{ArrowRight}{ArrowRight}')
  await expect.element(page.getByText('−2.0 s')).toBeVisible()
  expect([world.paused, world.tick, world.resource(Count).ticks]).toEqual([true, 2, 2])
  await expect.element(button('Undo')).toBeDisabled()

  await button('Play from here').click()
  world.step(28)
  expect(world.paused).toBe(false)
  await expect.element(page.getByText('0.5 s · 0.0 MB')).toBeVisible()
})

test('a replay is downloaded and opened, and another file is refused', async () => {
  const world = await show()
  const downloads = vi.spyOn(URL, 'createObjectURL')
  const click = vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => {})
  onTestFinished(() => [downloads, click].forEach((spy) => spy.mockRestore()))
  await button('Record replay').click()
  world.step(40)
  await button('Stop and download').click()

  const chooser = page.getByLabelText('Replay file')
  await chooser.upload(new File(['not a replay, but a note'], 'note.txt'))
  await expect.element(page.getByRole('alert')).toHaveTextContent('is not a Playset replay')
  expect(world.tick).toBe(40)
  await chooser.upload(new File([downloads.mock.calls[0][0] as Blob], 'game.replay'))
  await expect.element(page.getByText('Replaying tick 0 of 40')).toBeVisible()
  expect(world.resource(Count).ticks).toBe(0)
})
