import { Camera2D, TileMap, Transform, type Tick } from 'playset'
import { watchGpuMemory } from '../harness/gpu-memory.js'
import { heapInUse, median, nextTask, race } from '../harness/measure.js'
import { gameRig } from '../harness/rig.js'
import { checkEqual, type Row } from '../harness/row.js'

const TILE = 16

async function sheet(): Promise<Uint8Array> {
  const context = new OffscreenCanvas(8 * TILE, TILE).getContext('2d')!
  for (let tile = 0; tile < 8; tile++) {
    context.fillStyle = `hsl(${tile * 45} 60% 50%)`
    context.fillRect(tile * TILE, 0, TILE, TILE)
  }
  return new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer())
}

/** A full layer under a sparse one. */
function mapOf(side: number): Uint8Array {
  const layerOf = (name: string, every: number): object => {
    const data = Array.from({ length: side * side }, (_, i) => (i % every ? 0 : 1 + ((i * 5) % 7)))
    return { type: 'tilelayer', name, width: side, height: side, data }
  }
  const size = { tilewidth: TILE, tileheight: TILE }
  const tilesets = [{ firstgid: 1, image: 'tiles.png', columns: 8, tilecount: 8, ...size }]
  const layers = [layerOf('Ground', 1), layerOf('Plants', 11)]
  const map = { type: 'map', orientation: 'orthogonal', width: side, height: side, tilesets, layers, ...size }
  return new TextEncoder().encode(JSON.stringify(map))
}

/** Shows a map, with a camera that runs to and fro along its diagonal at 5 pixels a tick. */
async function open(side: number) {
  const [map, image] = [mapOf(side), await sheet()]
  const rig = await gameRig(null, { read: async (url) => (url.endsWith('.png') ? image : map) })
  const { world } = rig
  const camera = world.spawn(Camera2D)
  const length = side * TILE - 640
  world.addSystem(function scroll({ world: { tick } }: Tick) {
    const along = length - Math.abs(((tick * 5) % (2 * length)) - length)
    const { position } = world.get(camera, Transform)
    position.x = 320 + along
    position.y = -320 - along
  })
  rig.run()
  const gpuMemory = watchGpuMemory(rig.context)
  const before = heapInUse()
  const start = performance.now()
  world.spawn([TileMap, { src: '/map.tmj' }])
  await world.ready()
  do {
    await nextTask()
    rig.run()
  } while (rig.state.gl.info.render.calls === 0 && performance.now() - start < 60_000)
  const milliseconds = performance.now() - start
  const covered = rig.verifyThenStub()
  const { images, other } = gpuMemory()
  return { rig, covered, milliseconds, bytes: heapInUse() - before + images + other }
}

/** The median cost of opening a map, per million cells of a layer. The games stay mounted, as freeing one would skew the next. */
async function costOfOpening(side: number): Promise<{ milliseconds: number; megabytes: number }> {
  const [times, sizes]: number[][] = [[], []]
  for (let i = 0; i < 3; i++) {
    const { milliseconds, bytes } = await open(side)
    if (bytes <= 0) throw new Error('Other memory was freed while a map was measured.')
    times.push(milliseconds)
    sizes.push(bytes)
  }
  return { milliseconds: (median(times) * 1e6) / side ** 2, megabytes: median(sizes) / side ** 2 }
}

export default async function tileMap(): Promise<Row[]> {
  const [small, large] = [await open(100), await open(1000)]
  checkEqual('the pixels covered', { small: small.covered, large: large.covered, all: 640 * 360 })
  const ms = await race({ small: small.rig, large: large.rig }, { warmUp: 1000, runsPerSample: 200 })
  checkEqual('draws', { small: small.rig.draws, large: large.rig.draws })
  const [quarter, whole] = [await costOfOpening(500), await costOfOpening(1000)]
  const linear = { against: '500 × 500', atMost: 1.5 }
  return [
    {
      work: 'Frame of scrolling a 1,000 × 1,000 Tiled map',
      unit: 'ms',
      playset: ms.large,
      against: '100 × 100',
      value: ms.small,
      atMost: 1.5,
    },
    {
      work: 'Opening that map, per million cells',
      unit: 'ms',
      playset: whole.milliseconds,
      value: quarter.milliseconds,
      ...linear,
    },
    {
      work: 'Memory of that map, per million cells',
      unit: 'MB',
      playset: whole.megabytes,
      value: quarter.megabytes,
      ...linear,
    },
  ]
}
