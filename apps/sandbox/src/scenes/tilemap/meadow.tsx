import {
  Animator,
  Area,
  Camera2D,
  Collider,
  defineResource,
  Entity,
  FollowCamera,
  Lifetime,
  Material,
  MeshRenderer,
  playSound,
  RenderLayer,
  Sound,
  Sprite,
  TileMap,
  Transform,
  useSystem,
  type EntityContext,
  type EntityTick,
  type MapObject,
} from 'playset'
import type { ReactNode } from 'react'
import { dig } from './dig.js'
import { Hero } from './hero.js'

const ITEMS = 'assets/2d/sprites/items.json'

export const Purse = defineResource('Purse', { coins: 0 })

function collect({ world, entity }: EntityContext): void {
  world.resource(Purse).coins++
  playSound(world, 'assets/sounds/coin.wav', { volume: 0.6 })
  world.spawn(
    [Transform, { position: world.worldPosition(entity) }],
    [Sprite, { src: ITEMS }],
    [Animator, { clip: 'sparkle', loop: false }],
    [Lifetime, { seconds: 0.24 }],
  )
  world.destroyLater(entity)
}

/** A dot that only the minimap sees. */
const Marker = ({ color, size }: { color: string; size: number }): ReactNode => (
  <Entity>
    <RenderLayer name="minimap" />
    <Transform position={[0, 0, 100]} scale={size} />
    <MeshRenderer shape="sphere" />
    <Material type="unlit" color={color} />
  </Entity>
)

const Coin = (): ReactNode => (
  <>
    <Sprite src={ITEMS} />
    <Animator clip="coin" />
    <Area />
    <Collider shape="circle" radius={6} mask={['hero']} onEnter={collect} />
    <Marker color="gold" size={14} />
  </>
)

function populate(object: MapObject): ReactNode {
  if (object.className === 'hero') {
    return (
      <>
        <Hero start={object} />
        <Marker color="red" size={26} />
      </>
    )
  }
  if (object.className === 'coin') return <Coin />
  return null
}

function switchMusic({ world, entity, input }: EntityTick): void {
  const music = world.get(entity, Sound)
  if (input.pressed('KeyM')) music.playing = !music.playing
}

const Minimap = (): ReactNode => (
  <Entity name="minimap">
    <Camera2D
      height={256}
      viewport={{ left: 12, top: 60, width: '24%', height: '20%' }}
      layers={['default', 'minimap']}
    />
    <FollowCamera target="hero" bounds="map" />
  </Entity>
)

export function Meadow(): ReactNode {
  useSystem(dig)
  return (
    <>
      <TileMap name="map" src="assets/2d/maps/meadow.tmx" collide={{ Ground: 'solid' }}>
        {populate}
      </TileMap>
      <Entity name="music" onUpdate={switchMusic}>
        <Sound src="assets/sounds/music-cheerful.wav" bus="music" volume={0.5} loop playing={false} />
      </Entity>
      <Entity name="camera">
        <Camera2D height={208} pixelPerfect />
        <FollowCamera target="hero" bounds="map" deadZone={[32, 56, 0]} />
      </Entity>
      <Minimap />
    </>
  )
}
