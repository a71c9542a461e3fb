import * as PIXI from 'pixi.js'
import { Camera2D, Entity, Text, Transform, type Given, type Tick } from 'playset'
import { nextTask, race } from '../harness/measure.js'
import { askEach, onOwnPage } from '../harness/own-page.js'
import { FRAME_SECONDS, gameRig, stubDrawing } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

// Every number rises, wraps at the top of the view, and takes a new value of one to four digits once in `period` frames.
// Both contenders draw the same bitmap font.

const COUNT = 2000
const [WIDTH, HEIGHT] = [640, 360]
const [DIGIT_WIDTH, DIGIT_HEIGHT] = [4, 6]

const fraction = (n: number, step: number): number => ((n + 1) * step) % 1
const placeOf = (n: number): [number, number] => [fraction(n, 0.7548776662) * WIDTH, fraction(n, 0.569840291) * HEIGHT]
const risen = (y: number, n: number): number => (y + (20 + (n % 40)) * FRAME_SECONDS) % HEIGHT
const damageOf = (n: number, frame: number): number => (n * 7919 + frame * 4099) % (n % 4 === 0 ? 10_000 : 1000)

/** Weighted by position, so that two numbers cannot trade values unnoticed. */
const checksum = (values: number[]): number => values.reduce((sum, value, n) => sum + value * (n + 1), 0)

/** Each digit covers a number of pixels of its own, so that the pixels covered show which digits were drawn. */
function paintDigits(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: 10 * DIGIT_WIDTH, height: DIGIT_HEIGHT })
  const context = canvas.getContext('2d')!
  context.fillStyle = 'white'
  for (let digit = 0; digit < 10; digit++) {
    for (let i = 0; i <= digit; i++) context.fillRect(digit * DIGIT_WIDTH + (i % 3), Math.floor(i / 3), 1, 1)
  }
  return canvas
}

const FONT = [
  `info face="Digits" size=${DIGIT_HEIGHT}`,
  `common lineHeight=${DIGIT_HEIGHT} base=${DIGIT_HEIGHT} pages=1`,
  'page id=0 file="digits.png"',
  ...Array.from(
    { length: 10 },
    (_, digit) =>
      `char id=${48 + digit} x=${digit * DIGIT_WIDTH} y=0 width=${DIGIT_WIDTH} height=${DIGIT_HEIGHT} xoffset=0 yoffset=0 xadvance=${DIGIT_WIDTH} page=0`,
  ),
].join('\n')

const openPlayset = onOwnPage('Playset', async (period: number, isPageFont: boolean) => {
  const rig = await gameRig(
    <Entity>
      <Transform position={[WIDTH / 2, HEIGHT / 2, 0]} />
      <Camera2D height={HEIGHT} />
    </Entity>,
  )
  const { world } = rig
  const look: Given<typeof Text.schema> = isPageFont
    ? { size: 12, outlineWidth: 1 }
    : { src: `data:text/plain,${encodeURIComponent(FONT)}`, image: paintDigits().toDataURL() }
  for (let n = 0; n < COUNT; n++) {
    world.spawn([Transform, { position: placeOf(n) }], [Text, { ...look, text: damageOf(n, 0) }])
  }
  let frame = 0
  function float({ world }: Tick): void {
    let n = 0
    frame++
    world.query(Transform, Text).each((_entity, { position }, text) => {
      position.y = risen(position.y, n)
      if ((n + frame) % period === 0) text.text = damageOf(n, frame)
      n++
    })
  }
  world.addSystem(float)
  // The font holds no clock, so the game is paused until it has arrived.
  world.paused = true
  while (rig.state.gl.info.render.calls === 0) await nextTask().then(() => rig.run())
  world.paused = false
  const stateOf = (entity: number): number =>
    world.get(entity, Transform).position.y + Number(world.get(entity, Text).text)
  return Object.assign(rig, { checksum: () => checksum(world.query(Text).entities.map(stateOf)) })
})

const openPixi = onOwnPage('PixiJS', async (period: number) => {
  const renderer = new PIXI.WebGLRenderer()
  await renderer.init({ width: WIDTH, height: HEIGHT, backgroundAlpha: 0, antialias: false })
  const source = new PIXI.CanvasSource({ resource: paintDigits(), scaleMode: 'nearest' })
  const data = PIXI.bitmapFontTextParser.parse(FONT)
  PIXI.Cache.set('Digits-bitmap', new PIXI.BitmapFont({ data, textures: [new PIXI.Texture({ source })] }))
  const style = new PIXI.TextStyle({ fontFamily: 'Digits', fontSize: DIGIT_HEIGHT, fill: 'white' })
  const stage = new PIXI.Container()
  const items = Array.from({ length: COUNT }, (_, n) => {
    const [x, y] = placeOf(n)
    return stage.addChild(new PIXI.BitmapText({ text: damageOf(n, 0), style, x, y, anchor: 0.5 }))
  })
  let frame = 0
  function run(): void {
    frame++
    for (let n = 0; n < COUNT; n++) {
      items[n].y = risen(items[n].y, n)
      if ((n + frame) % period === 0) items[n].text = damageOf(n, frame)
    }
    renderer.render(stage)
  }
  const context = renderer.gl
  return {
    run,
    rest: () => context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4)),
    verifyThenStub(): number {
      run()
      return stubDrawing(context, () => {})
    },
    checksum: () => checksum(items.map(({ y, text }) => y + Number(text))),
  }
})

async function measure(work: string, period: number): Promise<Row[]> {
  const [playset, pixi] = [await openPlayset(period, false), await openPixi(period)]
  const outlined = await openPlayset(period, true)
  const all = { playset, pixi, outlined }
  checkEqual('pixels covered', await askEach({ playset, pixi }, 'verifyThenStub'), 0.02)
  await outlined.ask('verifyThenStub')
  const ms = await race(all, { warmUp: 30, samples: 7, runsPerSample: 5, inFrames: true })
  checkEqual('places and values', await askEach(all, 'checksum'))
  const draws = Math.max(await playset.ask('draws'), await outlined.ask('draws'))
  for (const page of Object.values(all)) await page.close()
  const peer = { unit: 'ms', against: 'PixiJS BitmapText', value: ms.pixi, atMost: 1 }
  return [
    { work, playset: ms.playset, ...peer },
    { work: `${work}: in a page font, outlined`, playset: ms.outlined, ...peer },
    { work: `${work}: draws`, unit: '', playset: draws, atMost: 2 },
  ]
}

export default async function text(): Promise<Row[]> {
  return [
    ...(await measure('Frame of 2,000 damage numbers that all move and change', 1)),
    ...(await measure('The same, each changing twice a second', 30)),
  ]
}
