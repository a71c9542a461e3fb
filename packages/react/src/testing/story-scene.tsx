import { useFrame } from '@react-three/fiber'
import { useEffect, useMemo, useState, type ReactNode } from 'react'
import { GridHelper, type Object3D } from 'three'
import { not, type Component } from '#core'
import { Entity } from '../bindings/entity/entity.js'
import { defineComponent } from '../bindings/entity/with-jsx.js'
import { useQuery } from '../bindings/hooks/use-query.js'
import { Presentation, Transform } from '../bindings/tags.js'
import { Camera, Camera2D, OrbitCamera } from '../features/cameras/index.js'
import { AmbientLight, DirectionalLight, PointLight, SpotLight } from '../features/lights/index.js'
import { Skybox } from '../features/sky/index.js'
import { TileMap } from '../features/tile-maps/index.js'
import type { StoryCamera, StoryOptions } from './story-options.js'

/** Marks the default lights, so that they are not counted as the story's own. */
const DefaultLightTag = /* @__PURE__ */ defineComponent('playset/StoryScenery', {}, { presentation: true })

const LOWEST_PRIORITY = -1e9

/** A story among its default camera, light and grid, none of which is part of the simulation. */
export function StoryScene({ options, children }: { options: StoryOptions; children: ReactNode }): ReactNode {
  const { view, camera = true, light = true, grid = true, entity = true } = options
  const is2d = view === '2d'
  return (
    <>
      {camera && <DefaultCamera is2d={is2d} {...(camera === true ? {} : camera)} />}
      {light && <DefaultLight />}
      {grid && <DefaultGrid is2d={is2d} />}
      {entity ? <Entity name="story">{children}</Entity> : children}
    </>
  )
}

function DefaultCamera(props: StoryCamera & { is2d: boolean }): ReactNode {
  const { is2d, position = [2.2, 1.8, 3.4], center = [0, 0, 0], fov = 40, height = 96 } = props
  return (
    <Entity>
      <Presentation />
      <Transform position={is2d ? center : position} />
      {is2d ? <Camera2D height={height} priority={LOWEST_PRIORITY} /> : <Camera fov={fov} priority={LOWEST_PRIORITY} />}
      {!is2d && <OrbitCamera center={center} />}
    </Entity>
  )
}

function useStoryHas(component: Component): boolean {
  return useQuery(component, not(DefaultLightTag)).length > 0
}

/** Whether a three.js element of the story passes `test`. What Playset draws is left out. */
function useSceneHas(test: (object: Object3D) => boolean): boolean {
  const [has, setHas] = useState(false)
  const search = (object: Object3D): boolean =>
    object.name !== 'playset' && object.visible && (test(object) || object.children.some(search))
  useFrame(({ scene }) => {
    if (search(scene) !== has) setHas(!has)
  })
  return has
}

function DefaultLight(): ReactNode {
  const sources = [
    useStoryHas(DirectionalLight),
    useStoryHas(AmbientLight),
    useStoryHas(PointLight),
    useStoryHas(SpotLight),
    useStoryHas(Skybox),
    useSceneHas((object) => 'isLight' in object),
  ]
  if (sources.includes(true)) return null
  return (
    <Entity>
      <Presentation />
      <DefaultLightTag />
      <DirectionalLight direction={[-0.3, -1, -0.7]} intensity={0.85} color="#fff4e5" />
      <AmbientLight intensity={0.35} color="#dbe6ff" />
    </Entity>
  )
}

function createGrid(is2d: boolean): GridHelper {
  const grid = is2d ? new GridHelper(2048, 128, '#566079', '#343b4f') : new GridHelper(12, 12, '#566079', '#3b4358')
  grid.name = 'playset'
  grid.raycast = () => {}
  // The grid lies just behind a floor or a sprite at zero.
  if (is2d) {
    grid.rotateX(Math.PI / 2)
    grid.position.z = -1
  } else {
    grid.position.y = -0.005
  }
  return grid
}

function DefaultGrid({ is2d }: { is2d: boolean }): ReactNode {
  const grounds = [useStoryHas(TileMap), useStoryHas(Skybox), useSceneHas(({ type }) => type === 'GridHelper')]
  const grid = useMemo(() => createGrid(is2d), [is2d])
  useEffect(() => () => grid.dispose(), [grid])
  return grounds.includes(true) ? null : <primitive object={grid} />
}
