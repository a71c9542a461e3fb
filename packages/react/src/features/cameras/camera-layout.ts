import {
  byAge,
  Camera,
  Camera2D,
  DEFAULT_LAYER,
  PlaysetError,
  WHOLE_PICTURE,
  type Changes,
  type Entity,
  type Query,
} from '#core'
import { CameraViews, HOST_SETTINGS, rectsOverlap, uncoveredParts, type View, type ViewSettings } from '../../engine.js'
import { pictureValuesOf, readSettings } from './camera-settings.js'

/** The most cameras that draw at once. Each has its own copy of all that it draws. */
const MAX_CAMERAS = 16

/** Cameras that fill less of the picture than this are insets, such as a minimap, and the host's camera draws under them. */
const LEAST_MAIN_SHARE = 1 / 3

const isOpaque = ({ background }: ViewSettings): boolean => (background?.opacity ?? 1) === 1

const areaOf = ({ viewport }: Pick<ViewSettings, 'viewport'>): number =>
  viewport ? viewport.width * viewport.height : 0

/** Decides which cameras draw, and in which order, and gives each a view. It works only when one of them has changed. */
export class CameraLayout {
  readonly views: CameraViews
  readonly #queries: readonly Query[]
  readonly #changes: readonly Changes[]
  /** What the views were last arranged for: the cameras that are not suspended, and the picture. */
  readonly #shown: Entity[] = []
  #width = NaN
  #height = NaN
  #pixelRatio = NaN
  /** The problems of the last arrangement, which are not reported again. */
  #reported = new Set<string>()

  constructor(private readonly view: View) {
    const { world } = view
    this.views = new CameraViews(view)
    this.#queries = [world.query(Camera), world.query(Camera2D)]
    this.#changes = [world.changes(Camera), world.changes(Camera2D)]
  }

  update(): void {
    const { pictureSize, pixelRatio, poses } = this.view
    const isResized = pictureSize.width !== this.#width || pictureSize.height !== this.#height
    const written = this.#changes[0].take().size + this.#changes[1].take().size
    if (!this.#listShown() && written === 0 && !isResized && pixelRatio === this.#pixelRatio) return
    this.#width = pictureSize.width
    this.#height = pictureSize.height
    this.#pixelRatio = pixelRatio
    this.views.arrange(this.#plan())
    poses.update()
  }

  dispose(): void {
    for (const changes of this.#changes) changes.dispose()
    this.views.dispose()
  }

  /** Says whether the list has changed. */
  #listShown(): boolean {
    const shown = this.#shown
    let count = 0
    let hasChanged = false
    for (let kind = 0; kind < this.#queries.length; kind++) {
      const { entities, indices } = this.#queries[kind]
      for (let i = 0; i < entities.length; i++) {
        if (this.view.poses.isSuspended(indices[i])) continue
        hasChanged ||= shown[count] !== entities[i]
        shown[count] = entities[i]
        count++
      }
    }
    if (count === shown.length) return hasChanged
    shown.length = count
    return true
  }

  #plan(): ViewSettings[] {
    const { world } = this.view
    const problems = new Set<string>()
    const report = (entity: Entity, problem: string): void => {
      const message = `The camera of ${world.describe(entity)} ${problem}`
      if (!this.#reported.has(message)) world.report(new PlaysetError('INVALID_CAMERA', message, { entity }))
      problems.add(message)
    }
    const priorityOf = ({ cameraEntity }: ViewSettings): number =>
      cameraEntity === 0 ? -Infinity : pictureValuesOf(world, cameraEntity).priority
    const byAgeOf = (a: ViewSettings, b: ViewSettings): number => byAge(a.cameraEntity, b.cameraEntity)

    const cameras = [...new Set(this.#shown)]
      .flatMap((entity) => readSettings(this.view, entity, (problem) => report(entity, problem)) ?? [])
      .toSorted(
        (a, b) =>
          priorityOf(a) - priorityOf(b) ||
          (a.texture || b.texture ? Number(!a.texture) - Number(!b.texture) : paintOrder(a, b)) ||
          byAgeOf(a, b),
      )
    const onScreen = withHostCamera(leaveOutCovered(cameras.filter(({ viewport }) => viewport))).map(markBase)
    const textures = new Map(cameras.filter(({ texture }) => texture).map((camera) => [camera.texture, camera]))
    // Those at the bottom do not overlap, so any of them can be painted first.
    const [main] = onScreen
      .filter(({ isBase }) => isBase)
      .toSorted((a, b) => priorityOf(b) - priorityOf(a) || byAgeOf(a, b))
    const all = [main, ...onScreen.filter((camera) => camera !== main), ...textures.values()]
    if (all.length > MAX_CAMERAS) {
      const fix = 'Mount only the cameras whose pictures can be seen.'
      report(all[MAX_CAMERAS].cameraEntity, `does not draw, since at most ${MAX_CAMERAS} do at once. ${fix}`)
    }
    this.#reported = problems
    return all.slice(0, MAX_CAMERAS)
  }
}

/** At equal priority, what would hide the other goes first. */
function paintOrder(a: ViewSettings, b: ViewSettings): number {
  return Number(isOpaque(b)) - Number(isOpaque(a)) || areaOf(b) - areaOf(a)
}

function leaveOutCovered(cameras: readonly ViewSettings[]): ViewSettings[] {
  const above: ViewSettings[] = []
  for (const camera of cameras.toReversed()) {
    // One more than can draw is enough to tell that there are too many.
    if (above.length > MAX_CAMERAS) break
    const covers = above.filter(isOpaque).map(({ viewport }) => viewport!)
    if (uncoveredParts(camera.viewport!, covers).length > 0) above.unshift(camera)
  }
  return above
}

function withHostCamera(cameras: ViewSettings[]): ViewSettings[] {
  const showing = cameras.filter((camera) => isOpaque(camera) || camera.layers.includes(DEFAULT_LAYER))
  const free = uncoveredParts(
    WHOLE_PICTURE,
    showing.map(({ viewport }) => viewport!),
  )
  const filled = free.reduce((share, viewport) => share - areaOf({ viewport }), 1)
  return filled < LEAST_MAIN_SHARE ? [HOST_SETTINGS, ...cameras] : cameras
}

function markBase(camera: ViewSettings, position: number, cameras: readonly ViewSettings[]): ViewSettings {
  const isBase = !cameras.slice(0, position).some(({ viewport }) => rectsOverlap(viewport!, camera.viewport!))
  return { ...camera, isBase }
}
