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

/**
 * The options of `withGame` and of a story's `parameters.game`. They include `createWorld`'s, with a default `capacity`
 * of 16,384. Those and `uses` are read when the story starts or restarts.
 */
export interface StoryOptions extends WorldOptions {
  /** Definitions to make known before their first use. */
  readonly uses?: readonly Definition[] | undefined
  /** `'2d'` gives a `Camera2D` and a grid of 16 units on the XY plane. Default `'3d'`. */
  readonly view?: '2d' | '3d' | undefined
  /** A default camera, which orbits in 3D. It is not used if the story has a `Camera` or `Camera2D`. Default true. */
  readonly camera?: boolean | StoryCamera | undefined
  /**
   * A soft light, unless the story has a light or a sky. With false, a game's usual default light applies. Default
   * true.
   */
  readonly light?: boolean | undefined
  /** A grid, unless the story has a tile map, a sky or a `<gridHelper>`. Default true. */
  readonly grid?: boolean | undefined
  /**
   * Puts the story in an `<Entity name="story">`, so that it can be a bare tag. An element with `attach="background"`
   * needs false. Default true.
   */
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

/** The options that are not passed to `createWorld`. The story's host handles `onError` itself. */
const HOST_OPTIONS = {
  uses: true,
  view: true,
  camera: true,
  light: true,
  grid: true,
  entity: true,
  buttons: true,
  paused: true,
  shadows: true,
  hud: true,
  background: true,
  height: true,
  onError: true,
} satisfies Record<Exclude<keyof StoryOptions, keyof WorldOptions> | 'onError', true>

/** The options of a story's world, which are the same on a page and in Node. They include those that features add. */
export function worldOptionsOf(options: StoryOptions): WorldOptions {
  const entries = Object.entries(options).filter(([name]) => !(name in HOST_OPTIONS))
  return { ...Object.fromEntries(entries), capacity: options.capacity ?? 16_384 }
}
