import type { Definition, WorldOptions } from '#core'
import type { ReactNode } from 'react'

/** Where the default camera of a story starts. */
export interface StoryCamera {
  /** In 3D. Default `[2.2, 1.8, 3.4]`. */
  readonly position?: readonly number[] | undefined
  /** The point that it looks at and turns round. Default `[0, 0, 0]`. */
  readonly center?: readonly number[] | undefined
  /** In 3D, the vertical field of view in degrees. Default 40. */
  readonly fov?: number | undefined
  /** In 2D, how many units tall the view is. Default 96. */
  readonly height?: number | undefined
}

/** For `withGame` and a story's `parameters.game`: `createWorld`'s options, with a `capacity` of 16,384, and these. */
export interface StoryOptions extends WorldOptions {
  /** Definitions to make known before their first use. */
  readonly uses?: readonly Definition[] | undefined
  /** `'2d'` gives a `Camera2D` and a grid of 16 units on the XY plane. Default `'3d'`. */
  readonly view?: '2d' | '3d' | undefined
  /** A camera that orbits, and gives way to any that the story has. Default true. */
  readonly camera?: boolean | StoryCamera | undefined
  /** Soft light, which gives way to any light or sky that the story has. Default true. */
  readonly light?: boolean | undefined
  /** A grid, which gives way to a tile map, a sky or another grid. Default true. */
  readonly grid?: boolean | undefined
  /** Puts the story in an `<Entity name="story">`, so that it can be a bare tag. Default true. */
  readonly entity?: boolean | undefined
  /** Shows the pause, step and restart buttons. Default true. */
  readonly buttons?: boolean | undefined
  /** Starts paused. Default false. */
  readonly paused?: boolean | undefined
  /** Makes lights cast shadows, as on `<Game>`. Default false. */
  readonly shadows?: boolean | undefined
  /** DOM laid over the view, in which the hooks work. */
  readonly hud?: ReactNode
  /** A CSS background. Default: dark slate. */
  readonly background?: string | undefined
  /** The CSS height of the view. Default: 280 pixels on a docs page, else what the window has room for. */
  readonly height?: number | string | undefined
}

/** The part of Storybook's story context that is read here. */
export interface StoryContext {
  /** Another id is another story, which gets a new world. */
  readonly id?: string
  /** Names the story in errors, and its view for screen readers. */
  readonly name?: string
  /** In `'docs'` the view is low, and waits for no `play` function. */
  readonly viewMode?: string
  /** `game` changes the options, and `layout` the default height. */
  readonly parameters?: Readonly<Record<string, unknown>>
  /** One from `playGame` keeps the game at tick 0 until it runs. */
  readonly playFunction?: unknown
  /** The element that the story is rendered in. */
  readonly canvasElement?: Element | null
}

/** What makes a story's world, the same on a page and in Node. */
export function worldOptionsOf(options: StoryOptions): WorldOptions {
  const { capacity = 16_384, tickRate, seed, actions, collisionPlane, gravity, read } = options
  return { capacity, tickRate, seed, actions, collisionPlane, gravity, read }
}
