import { useImperativeHandle, useRef, type CSSProperties, type ReactNode, type Ref } from 'react'
import { extensionOf, getClips, type PlaysetError, type World } from '#core'
import { Entity } from '../../bindings/entity/entity.js'
import { useWorld } from '../../bindings/hooks/use-world.js'
import { Animator } from '../../bindings/tags.js'
import { Material } from '../../features/materials/index.js'
import { Md2Character } from '../../features/md2/index.js'
import { MeshRenderer } from '../../features/meshes/index.js'
import { Embed } from '../embed/embed.js'

/** The attributes and events of `<playset-view>`. */
export interface ModelViewProps {
  readonly src?: string
  /** `'md2'` for an MD2 file whose URL does not end in `.md2`. OBJ and glTF are told by their content. */
  readonly format?: string
  readonly skin?: string
  readonly weapon?: string
  readonly weaponSkin?: string
  readonly clip?: string
  readonly loop?: boolean
  readonly speed?: number
  readonly paused?: boolean
  readonly poster?: string
  readonly alt?: string
  readonly background?: string
  readonly autoRotate?: boolean
  readonly onLoad: (model: { clips: readonly string[] }) => void
  /** Gives `false` to keep the error out of the console. */
  readonly onError: (error: PlaysetError) => boolean
}

const FILL: CSSProperties = { height: '100%' }

const isMd2 = ({ src = '', format }: ModelViewProps): boolean => (format?.toLowerCase() ?? extensionOf(src)) === 'md2'

/** What `<playset-view>` renders. Each model gets a new embed, so it is framed afresh and an earlier failure is forgotten. */
export function ModelView(props: ModelViewProps): ReactNode {
  const { src, poster, alt, background, autoRotate, paused, onLoad, onError } = props
  const world = useRef<World>(null)
  return (
    <Embed
      key={`${src} ${isMd2(props)}`}
      {...{ poster, alt, background, autoRotate, paused }}
      style={FILL}
      onLoad={() => {
        if (world.current) onLoad({ clips: getClips(world.current, 'model') })
      }}
      onError={(error) => {
        if (onError(error)) console.error(error)
      }}
    >
      {src && <Model {...props} worldRef={world} />}
    </Embed>
  )
}

function Model(props: ModelViewProps & { worldRef: Ref<World> }): ReactNode {
  const { src, skin, weapon, weaponSkin, clip, loop, speed, worldRef } = props
  const world = useWorld()
  useImperativeHandle(worldRef, () => world, [world])
  return (
    <Entity name="model">
      {isMd2(props) ? <Md2Character {...{ src, skin, weapon, weaponSkin }} /> : <MeshRenderer src={src} />}
      {skin && !isMd2(props) && <Material map={skin} />}
      <Animator {...{ clip, loop, speed }} />
    </Entity>
  )
}
