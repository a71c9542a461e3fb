import { useEffect, type ComponentProps, type ReactNode } from 'react'
import { excerpt, listNames, PlaysetError, type ModelNode } from '#core'
import { Entity, useEntity, useWorld } from '../../bindings/index.js'
import { Camera, Camera2D } from '../cameras/index.js'
import { Part } from '../meshes/index.js'
import { ListNodes, useListedNodes } from './listed-nodes.js'

/** An error lists at most this many names. */
const MAX_LISTED = 100

/** The props of `<ModelCamera>`. Those besides `name` are as on a `Camera`. */
export interface ModelCameraProps extends Pick<
  ComponentProps<typeof Camera>,
  'priority' | 'viewport' | 'layers' | 'background' | 'texture' | 'textureSize'
> {
  /** The name of the camera's node, which in Blender is its object. Default: the first that has a camera. */
  readonly name?: string | undefined
}

/**
 * Looks through a camera of a glTF model. Put it beside the model's `<MeshRenderer>`. It becomes a `Camera`, or a `Camera2D`
 * if it is orthographic, on a `Part`, so it follows its node through the clips. No tick runs while the model loads.
 *
 * It keeps the file's height of view, and its width follows the picture's. An orthographic one has the depth of any
 * `Camera2D`. A camera that the file lacks is reported as `UNKNOWN_NODE`.
 *
 * Without JSX, give the model `ModelNodes`, and spawn a `Part` with the `part` and `camera` of one of `getModelNodes`.
 */
export function ModelCamera({ name = '', ...picture }: ModelCameraProps): ReactNode {
  const nodes = useListedNodes('<ModelCamera>')
  const node = nodes.find((other) => other.camera && (name === '' || other.name === name))
  useReportMissing(node ? undefined : nodes, name)
  return (
    <>
      <ListNodes />
      {node?.camera && (
        <Part key={`${node.mesh.src} ${node.name}`} name={node.part}>
          <Entity>
            {node.camera.type === 'perspective' ? (
              <Camera {...node.camera.props} {...picture} />
            ) : (
              <Camera2D {...node.camera.props} {...picture} />
            )}
          </Entity>
        </Part>
      )}
    </>
  )
}

/** `nodes` are those that lack the camera, and are empty while the model loads. */
function useReportMissing(nodes: readonly ModelNode[] | undefined, name: string): void {
  const world = useWorld()
  const model = useEntity()
  useEffect(() => {
    if (!nodes?.length) return
    const { src } = nodes[0].mesh
    const names = nodes.filter((node) => node.camera).map((node) => node.name)
    const fix = names.length > 0 ? `Use one of: ${listNames(names, MAX_LISTED)}.` : 'Export it again with its cameras.'
    const missing = name === '' ? 'camera' : `camera ${excerpt(name)}`
    const message = `${src} has no ${missing} for ${world.describe(model.current)}. ${fix}`
    world.report(new PlaysetError('UNKNOWN_NODE', message, { entity: model.current, url: src }))
  }, [world, model, nodes, name])
}
