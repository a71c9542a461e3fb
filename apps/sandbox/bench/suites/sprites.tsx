import * as PIXI from 'pixi.js'
import { Animator, Camera2D, defineComponent, Entity, Sprite, Transform, vec2, type Tick } from 'playset'
import { median, nextTask, race, type Contender } from '../harness/measure.js'
import { askEach, onOwnPage } from '../harness/own-page.js'
import { FRAME_SECONDS, gameRig, stubDrawing } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// Every sprite drifts across the view, wraps at its edges, and loops eight frames from a time of its own.
//
// A ParticleContainer moves its crowd and uploads it. Playset also finds what moved, keeps the way back to the tick before,
// and runs each sprite's own `Animator`, none of which particles have.

const COUNT = 50_000
const [WIDTH, HEIGHT] = [640, 360]
const [FRAMES, FPS, SIDE] = [8, 10, 2]

const fraction = (n: number, step: number): number => ((n + 1) * step) % 1
const startOf = (n: number): number => (fraction(n, Math.SQRT2) * FRAMES) / FPS
const placeOf = (n: number): [number, number] => [fraction(n, 0.7548776662) * WIDTH, fraction(n, 0.569840291) * HEIGHT]
const velocityOf = (n: number): [number, number] => [10 + fraction(n, Math.PI) * 50, 10 + fraction(n, Math.E) * 50]
const wrap = (value: number, limit: number): number => (value < limit ? value : value - limit)

/** Weighted by position, so that two sprites cannot trade values unnoticed. */
const checksum = (values: number[]): number => values.reduce((sum, value, n) => sum + value * (n + 1), 0)

/** Each frame covers one pixel of four, so that the pixels covered show which frames were drawn where. */
function paintSheet(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: FRAMES * SIDE, height: SIDE })
  for (let frame = 0; frame < FRAMES; frame++) {
    canvas.getContext('2d')!.fillRect(frame * SIDE + (frame & 1), (frame >> 1) & 1, 1, 1)
  }
  return canvas
}

function drift({ world, dt }: Tick): void {
  const drifting = world.query(Transform, Drift)
  const { x, y } = drifting.columns(Transform).position
  const { velocity } = drifting.columns(Drift)
  for (let n = 0, { indices } = drifting; n < indices.length; n++) {
    const i = indices[n]
    x[i] = wrap(x[i] + velocity.x[i] * dt, WIDTH)
    y[i] = wrap(y[i] + velocity.y[i] * dt, HEIGHT)
  }
}

const Drift = defineComponent('Drift', { velocity: vec2() })

async function playsetCrowd(sheet: HTMLCanvasElement, sortY: boolean): ReturnType<typeof gameRig> {
  const rig = await gameRig(
    <Entity>
      <Transform position={[WIDTH / 2, HEIGHT / 2, 0]} />
      <Camera2D height={HEIGHT} />
    </Entity>,
  )
  const { world } = rig
  const look = {
    src: sheet.toDataURL(),
    grid: { columns: FRAMES },
    clips: { spin: { first: 0, last: FRAMES - 1, fps: FPS } },
    sortY,
  }
  for (let n = 0; n < COUNT; n++) {
    world.spawn(
      [Transform, { position: placeOf(n) }],
      [Drift, { velocity: velocityOf(n) }],
      [Sprite, look],
      [Animator, { time: startOf(n) }],
    )
  }
  world.addSystem(drift)
  // The image holds no clock, so the game is paused until it has arrived.
  world.paused = true
  while (rig.state.gl.info.render.calls === 0) await nextTask().then(() => rig.run())
  world.paused = false
  return rig
}

type Pixi = Contender & { readonly context: WebGL2RenderingContext; readonly items: readonly { x: number }[] }

/** Pixi at its best: state in typed arrays, and a texture that is set only when the frame changes. */
async function pixiCrowd(sheet: HTMLCanvasElement, asParticles: boolean): Promise<Pixi> {
  const renderer = new PIXI.WebGLRenderer()
  await renderer.init({ width: WIDTH, height: HEIGHT, backgroundAlpha: 0, antialias: false })
  const source = new PIXI.CanvasSource({ resource: sheet, scaleMode: 'nearest' })
  const textures = Array.from(
    { length: FRAMES },
    (_, i) => new PIXI.Texture({ source, frame: new PIXI.Rectangle(i * SIDE, 0, SIDE, SIDE) }),
  )
  const particles = new PIXI.ParticleContainer({
    texture: textures[0],
    dynamicProperties: { position: true, uvs: true },
  })
  const stage = new PIXI.Container()
  const items = Array.from({ length: COUNT }, (_, n) => {
    const [x, y] = placeOf(n)
    if (!asParticles) return stage.addChild(new PIXI.Sprite({ texture: textures[0], x, y, anchor: 0.5 }))
    return particles.addParticle(new PIXI.Particle({ texture: textures[0], x, y, anchorX: 0.5, anchorY: 0.5 }))
  })
  if (asParticles) stage.addChild(particles)
  const times = Float64Array.from(items, (_, n) => startOf(n))
  const [vx, vy] = [0, 1].map((axis) => Float64Array.from(items, (_, n) => velocityOf(n)[axis]))

  // The same loop twice, so that each sees one class.
  function moveSprites(sprites: PIXI.Sprite[]): void {
    for (let n = 0; n < COUNT; n++) {
      const sprite = sprites[n]
      sprite.position.set(wrap(sprite.x + vx[n] * FRAME_SECONDS, WIDTH), wrap(sprite.y + vy[n] * FRAME_SECONDS, HEIGHT))
      sprite.texture = textures[((times[n] = wrap(times[n] + FRAME_SECONDS, FRAMES / FPS)) * FPS) | 0]
    }
  }
  function moveParticles(all: PIXI.IParticle[]): void {
    for (let n = 0; n < COUNT; n++) {
      const particle = all[n]
      particle.x = wrap(particle.x + vx[n] * FRAME_SECONDS, WIDTH)
      particle.y = wrap(particle.y + vy[n] * FRAME_SECONDS, HEIGHT)
      particle.texture = textures[((times[n] = wrap(times[n] + FRAME_SECONDS, FRAMES / FPS)) * FPS) | 0]
    }
  }
  const context = renderer.gl
  return {
    context,
    items,
    run() {
      if (asParticles) moveParticles(items as PIXI.IParticle[])
      else moveSprites(items as PIXI.Sprite[])
      renderer.render(stage)
    },
    rest: () => context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4)),
  }
}

/** The median milliseconds of the frames that run no tick, on a screen that shows four frames for each. */
async function timeBetweenTicks(rig: Awaited<ReturnType<typeof gameRig>>): Promise<number> {
  const { world } = rig
  const times: number[] = []
  world.timeScale = 1 / 4
  while (times.length < 90) {
    rig.rest()
    await nextTask()
    const { tick } = world
    const start = performance.now()
    rig.run()
    if (world.tick === tick) times.push(performance.now() - start)
  }
  world.timeScale = 1
  return median(times)
}

const openPlayset = onOwnPage('Playset', async (sortY: boolean) => {
  const rig = await playsetCrowd(paintSheet(), sortY)
  const { world } = rig
  return Object.assign(rig, {
    checksum: () => checksum(world.query(Drift).entities.map((entity) => world.get(entity, Transform).position.x)),
    timeBetweenTicks: () => timeBetweenTicks(rig),
  })
})

const openPixi = onOwnPage('PixiJS', async (asParticles: boolean) => {
  const pixi = await pixiCrowd(paintSheet(), asParticles)
  function verifyThenStub(): number {
    pixi.run()
    return stubDrawing(pixi.context, () => {})
  }
  return { ...pixi, verifyThenStub, checksum: () => checksum(pixi.items.map(({ x }) => x)) }
})

export default async function sprites(): Promise<Row[]> {
  const [playset, sorted] = [await openPlayset(false), await openPlayset(true)]
  const all = { playset, sorted, pixi: await openPixi(false), particles: await openPixi(true) }
  checkEqual('pixels covered', await askEach(all, 'verifyThenStub'), 0.02)
  const ms = await race(all, { warmUp: 60, samples: 11, runsPerSample: 9, inFrames: true })
  checkEqual('positions', await askEach(all, 'checksum'))
  const betweenTicks = await askEach({ playset, sorted }, 'timeBetweenTicks')

  const work = 'Frame of 50,000 animated sprites, moved through columns'
  return [
    { work, unit: 'ms', playset: ms.playset, against: 'PixiJS sprites', value: ms.pixi, atLeast: 2 },
    { work, unit: 'ms', playset: ms.playset, against: 'PixiJS ParticleContainer', value: ms.particles, atMost: 1.25 },
    { work: `${work}: between two ticks`, unit: 'ms', playset: betweenTicks.playset },
    { work: `${work}: draws`, unit: '', playset: await playset.ask('draws'), atMost: 1 },
    { work: `${work}: garbage`, unit: 'B', playset: await playset.garbage() },
    {
      work: 'The same, sorted by Y',
      unit: 'ms',
      playset: ms.sorted,
      against: 'PixiJS sprites, unsorted',
      value: ms.pixi,
    },
    { work: 'The same, sorted by Y: between two ticks', unit: 'ms', playset: betweenTicks.sorted },
  ]
}
