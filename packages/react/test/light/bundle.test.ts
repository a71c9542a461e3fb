import { expect, test } from 'vitest'
import { bundledFiles } from '../support/bundled-files.js'

const LOCAL_LIGHTS = 'react/src/features/lights/local-lights.ts'

test('point and spot lights are bundled only where they are imported', async () => {
  const withoutThem = await bundledFiles('Game', 'DirectionalLight', 'AmbientLight')
  expect(withoutThem).toContain('react/src/features/lights/daylight.ts')
  expect(withoutThem).not.toContain(LOCAL_LIGHTS)
  expect(await bundledFiles('Game', 'PointLight')).toContain(LOCAL_LIGHTS)
})

test('a game alone bundles the default lights and no other feature', async () => {
  const features = (await bundledFiles('Game')).filter((file) => file.includes('/features/'))
  // Every world checks its options, of which collision has one.
  expect(features.filter((file) => !file.includes('/lights/'))).toEqual(['core/src/features/collision/options.ts'])
  expect(features).toContain('react/src/features/lights/daylight.ts')
})
