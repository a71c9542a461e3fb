import { Click, Clickable, defineComponent, Each, Entity, Label, PointerEnter, PointerLeave } from 'playset'
import type { EntityPointerEvent, World } from 'playset'
import { renderGame } from 'playset/testing'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Picks } from '#core/services/pointing/picks.js'

async function start(...args: Parameters<typeof renderGame>) {
  const game = await renderGame(...args)
  onTestFinished(() => game.unmount())
  return game
}

/** Handlers that write down what they hear. */
function logging() {
  const log: string[] = []
  const note = (what: string) => (event: EntityPointerEvent) =>
    void log.push(`${what} ${event.world.nameOf(event.entity)} ${event.world.nameOf(event.target)}`)
  return { log, all: { onClick: note('click'), onPointerEnter: note('enter'), onPointerLeave: note('leave') } }
}

const car = (all: object, onDoorClick?: (event: EntityPointerEvent) => void) => (
  <Entity name="car" {...all}>
    <Entity name="door" {...all} {...(onDoorClick && { onClick: onDoorClick })} />
    <Entity name="wheel" />
  </Entity>
)

test('a click waits for the next tick, and bubbles until it is stopped', async () => {
  const { log, all } = logging()
  const game = await start(car(all))
  game.click('door')
  expect(log).toEqual([])
  await game.step(2)
  expect(log.splice(0)).toEqual(['click door door', 'click car door'])

  const stop = vi.fn((event: EntityPointerEvent) => event.stopPropagation())
  await game.rerender(car(all, stop))
  game.click('door', { point: { x: 1, y: 2, z: 3 }, part: 'handle' })
  game.click('wheel')
  await game.step()
  expect(stop.mock.calls).toMatchObject([[{ point: { x: 1, y: 2, z: 3 }, part: 'handle' }]])
  expect(log).toEqual(['click car wheel'])
})

test('a subtree is entered and left once', async () => {
  const { log, all } = logging()
  const game = await start(car(all))
  for (const target of ['door', 'wheel', null]) game.hover(target)
  await game.step()
  expect(log).toEqual(['enter car door', 'enter door door', 'leave door door', 'leave car wheel'])
})

test('systems see each event once, with no JSX, and an idle world asks for the tick', async () => {
  const game = await start(null)
  const { world } = game
  const parent = world.spawn(Clickable)
  const child = world.spawnChild(parent)
  await game.step(2)
  expect(world.needsTick).toBe(false)
  game.hover(child)
  game.click(child)
  game.hover(null)
  expect(world.needsTick).toBe(true)
  const seen: unknown[] = []
  world.addSystem(() => {
    for (const type of [PointerEnter, Click, PointerLeave]) seen.push(...world.events(type).map(({ entity }) => entity))
  })
  await game.step(3)
  expect(seen).toEqual([parent, child, parent, child, parent])
})

test('a presentation-only child counts for its simulated ancestor', async () => {
  const Coin = defineComponent('Coin')
  const { log, all } = logging()
  const game = await start(
    <Each of={[Coin]} onClick={all.onClick}>
      {() => <Entity name="shine" onClick={all.onClick} />}
    </Each>,
  )
  const { world } = game
  const coin = world.spawn(Coin)
  world.setName(coin, 'coin')
  world.setName(world.spawn(), 'other')
  const heard = vi.fn()
  world.on(Click, heard)
  await game.step()
  game.click(world.children(coin)[0])
  game.click('other')
  await game.step()
  expect(log).toEqual(['click shine coin', 'click coin coin'])
  expect(heard.mock.calls[0]).toMatchObject([{ entity: coin, target: coin }])
})

test('ticks never see a pick made while paused, or on what has since gone', async () => {
  const { log, all } = logging()
  const game = await start(car(all))
  game.world.paused = true
  game.click('door')
  game.world.paused = false
  game.click('wheel')
  game.world.destroy(game.world.find('wheel')!)
  await game.step(2)
  expect(log).toEqual([])
  expect(() => game.click('wheel')).toThrow(/no such entity/)
})

test('recorded picks replay through JSON, in place of live ones', async () => {
  const [first, second] = [logging(), logging()]
  const live = await start(car(first.all))
  const recording: string[] = []
  for (const act of [() => live.hover('door'), () => {}, () => live.click('wheel'), () => live.hover(null)]) {
    act()
    await live.step()
    recording.push(JSON.stringify(live.world.service(Picks).taken))
  }
  const replay = await start(car(second.all))
  for (const picks of recording) {
    replay.click('door')
    replay.world.inputSource = () => ({ controls: [], picks: JSON.parse(picks) })
    await replay.step()
  }
  expect(first.log).toHaveLength(5)
  expect(second.log).toEqual(first.log)
})

test("a handler's error names it and its entity", async () => {
  const fail = ({ world }: { world: World }) => world.step(1)
  const game = await start(<Entity name="bomb" onClick={fail} />)
  game.click('bomb')
  await expect(game.step()).rejects.toThrow(/onClick.*bomb|bomb.*onClick/s)
})

test('a Label renders nothing where there is no page', async () => {
  const Inside = vi.fn(() => <b />)
  const game = await start(
    <Entity>
      <Label>
        <Inside />
      </Label>
    </Entity>,
  )
  await game.step()
  expect(Inside).not.toHaveBeenCalled()
})
