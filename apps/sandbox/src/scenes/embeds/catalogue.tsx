import type { ReactNode } from 'react'
import { Block, CutOut, Figure, Outdoors, Stack, type Shape } from './exhibits.js'

export interface Exhibit {
  readonly name: string
  readonly scene: ReactNode
  readonly turns?: boolean
}

interface Chapter {
  readonly title: string
  readonly text: string
  readonly exhibits: readonly Exhibit[]
}

const block = (name: string, shape: Shape, paint: number): Exhibit => ({
  name,
  scene: <Block shape={shape} paint={paint} />,
})
const stack = (name: string, shape: Shape, paint: number): Exhibit => ({
  name,
  scene: <Stack shape={shape} paint={paint} />,
})
const outdoors = (name: string, top: string, horizon: string, { scene }: Exhibit): Exhibit => ({
  name,
  scene: <Outdoors {...{ top, horizon }}>{scene}</Outdoors>,
})

const heroine = { name: 'Heroine', scene: <Figure who="heroine" /> }
const goblin = { name: 'Goblin', scene: <Figure who="goblin" /> }
const chief = { name: 'Goblin chief', scene: <Figure who="chief" /> }

/** Nothing here moves by itself, so the top of the page is idle. */
export const SHELF: readonly Exhibit[] = [
  block('Brick', 'box', 0),
  heroine,
  stack('Ziggurat', 'box', 1),
  block('Marble', 'sphere', 3),
  { name: 'Paper hero', scene: <CutOut sheet="hero" /> },
  block('Ring', 'torus', 1),
  stack('Layer cake', 'cylinder', 4),
  block('Party hat', 'cone', 4),
  goblin,
  block('Drum', 'cylinder', 5),
  stack('Cairn', 'sphere', 2),
  block('Bean', 'capsule', 2),
  { name: 'Paper slime', scene: <CutOut sheet="slime" /> },
  block('Sun', 'sphere', 1),
  block('Lifebuoy', 'torus', 0),
  stack('Pagoda', 'cone', 0),
  chief,
  block('Ice cube', 'box', 3),
  block('Fir', 'cone', 2),
  stack('Staircase', 'box', 3),
  { name: 'Paper bee', scene: <CutOut sheet="bee" /> },
  block('Skittle', 'capsule', 4),
  stack('Fountain', 'cylinder', 0),
]

export const CHAPTERS: readonly Chapter[] = [
  {
    title: 'Toys that move',
    text: 'These four run only while you can see them. Scroll away and they stop in mid-stride. They are the figures from the shelf above: each model was fetched once and sent to the graphics card once.',
    exhibits: [
      { name: 'Running', scene: <Figure who="heroine" clip="run" /> },
      { name: 'Cheering', scene: <Figure who="goblin" clip="cheer" /> },
      { name: 'Attacking', scene: <Figure who="heroine" clip="attack" /> },
      { name: 'Charging', scene: <Figure who="chief" clip="run" /> },
    ],
  },
  {
    title: 'On the turntable',
    text: 'No view on this page declares a camera. Each measures what it holds and stands back just far enough. If your system asks for less motion, the turntables wait until you choose one.',
    exhibits: [stack('Tower', 'box', 0), block('Quoit', 'torus', 3), heroine, block('Die', 'box', 4)].map(
      (exhibit) => ({ ...exhibit, turns: true }),
    ),
  },
  {
    title: 'A sky in every box',
    text: 'A view is clear unless it paints a sky, and it is an element like any other: the rounded corners and the tilt of these postcards are plain CSS.',
    exhibits: [
      outdoors('Dawn', '#7a6fc0', '#ffc7a0', stack('', 'cone', 2)),
      outdoors('Noon', '#3d8fe0', '#d8f0ff', heroine),
      outdoors('Dusk', '#4a2f6e', '#ff8f5a', goblin),
      outdoors('Night', '#0b1030', '#34488a', block('', 'sphere', 1)),
    ],
  },
  {
    title: 'Paper cut-outs',
    text: 'Sprites are as welcome as models. Drag one to see how thin it is.',
    exhibits: [
      { name: 'Hero', scene: <CutOut sheet="hero" clip="run" /> },
      { name: 'Slime', scene: <CutOut sheet="slime" clip="walk" /> },
      { name: 'Bee', scene: <CutOut sheet="bee" clip="fly" /> },
      { name: 'Hopper', scene: <CutOut sheet="hopper" clip="walk" /> },
    ],
  },
]
