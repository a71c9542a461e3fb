import type { Target } from '../ecs/fields.js'
import type { World } from '../world/world-api.js'
import type { ScreenSample } from './tick-input.js'

/**
 * One camera's part of what `readScreenSample` gave, or `undefined` if it is not on screen. A name is compared as it was
 * recorded, since a replay may have other presentation-only entities, or none.
 */
export function sampleOfCamera(
  world: World,
  main: Readonly<ScreenSample>,
  camera: Target | undefined,
): Readonly<ScreenSample> | undefined {
  if (!camera || !main.others) return undefined
  const entity = typeof camera === 'number' ? camera : world.resolve(camera)
  const isMeant = ({ place }: Readonly<ScreenSample>): boolean =>
    typeof camera === 'string' && place?.name ? place.name === camera : place?.entity === entity
  return isMeant(main) ? main : main.others.find(isMeant)
}
