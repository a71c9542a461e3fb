import type { ReactNode } from 'react'
import type { NodeLight } from '#core'
import { DirectionalLight, PointLight, SpotLight } from '../lights/index.js'
import { Part } from '../meshes/index.js'
import { ListNodes, useListedNodes } from './listed-nodes.js'

/** The props of `<ModelLights>`. */
export interface ModelLightsProps {
  /** Multiplies the file's intensities. Default 1. */
  readonly intensity?: number | undefined
  /** Whether they cast shadows, while the game has `shadows`. Default: directional and spot lights do. */
  readonly castShadow?: boolean | undefined
}

/**
 * Switches on the lights of a glTF model (`KHR_lights_punctual`). Put it beside the model's `<MeshRenderer>`. Each becomes a
 * `DirectionalLight`, `PointLight` or `SpotLight` on a `Part`, so it follows its node through the clips, and the rules and
 * limits of those lights hold. No tick runs while the model loads.
 *
 * They are as bright as the format says, in lux and candela: a white surface that faces π lux shows as white. The scale of
 * the model changes neither their intensity nor their range.
 *
 * Without JSX, give the model `ModelNodes`, and spawn a `Part` with the `part` and `light` of each of `getModelNodes`.
 */
export function ModelLights(props: ModelLightsProps): ReactNode {
  const nodes = useListedNodes('<ModelLights>')
  return (
    <>
      <ListNodes />
      {nodes.map(
        ({ name, part, light, mesh }) =>
          light && (
            <Part key={`${mesh.src} ${name}`} name={part}>
              {tagOf(light, props)}
            </Part>
          ),
      )}
    </>
  )
}

function tagOf(light: NodeLight, { intensity = 1, castShadow }: ModelLightsProps): ReactNode {
  const given = { intensity: light.props.intensity * intensity, castShadow }
  if (light.type === 'directional') return <DirectionalLight {...light.props} {...given} />
  return light.type === 'point' ? <PointLight {...light.props} {...given} /> : <SpotLight {...light.props} {...given} />
}
