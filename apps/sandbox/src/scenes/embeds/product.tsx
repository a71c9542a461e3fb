import { AmbientLight, DirectionalLight, Embed, Entity, Hotspot, Material, MeshRenderer, Transform } from 'playset'
import { useState, type ReactNode } from 'react'

const FINISHES = [
  { name: 'Tomato', color: '#e5482f' },
  { name: 'Lagoon', color: '#1f7fd6' },
  { name: 'Fern', color: '#2f9e5b' },
  { name: 'Mustard', color: '#f2b224' },
]
/** Each has a hotspot, and a place for the camera that shows it from close by. */
const DETAILS = [
  { name: 'Brass porthole', position: '0.15 1.7 0.46', orbit: '15deg 85deg 45%' },
  { name: 'Painted nose', position: '0 2.9 0', orbit: '-30deg 55deg 55%' },
  { name: 'Beech fins', position: '0 0.3 -0.8', orbit: '150deg 75deg 55%' },
]
const FIN_TURNS = [0, 1, 2].map((fin) => (fin * 2 * Math.PI) / 3)

/** A toy in a shop: ordinary buttons outside the view choose its paint, and hotspots on it bring the camera close. */
export function Product(): ReactNode {
  const [finish, setFinish] = useState(FINISHES[0])
  const [shown, setShown] = useState<(typeof DETAILS)[number]>()
  const hotspots = DETAILS.map((detail) => (
    <Hotspot key={detail.name} position={detail.position} visibilityAttribute="visible" className="product-hotspot">
      <button aria-pressed={detail === shown} onClick={() => setShown(detail === shown ? undefined : detail)}>
        <span>{detail.name}</span>
      </button>
    </Hotspot>
  ))
  return (
    <figure className="product">
      <Embed
        alt={`A wooden rocket, painted ${finish.name}`}
        className="product-view"
        shadows
        cameraOrbit={shown?.orbit}
        cameraTarget={shown?.position}
        maxCameraOrbit="auto 90deg 150%"
        hotspots={hotspots}
      >
        <Entity>
          <DirectionalLight direction={[0.5, -1, -0.7]} intensity={0.7} />
          <AmbientLight intensity={0.5} />
        </Entity>
        <Rocket color={finish.color} />
      </Embed>
      <figcaption>
        <span>
          <strong>Comet No. 3</strong> in {finish.name}
        </span>
        {FINISHES.map((choice) => (
          <button
            key={choice.name}
            aria-label={choice.name}
            aria-pressed={choice === finish}
            style={{ background: choice.color }}
            onClick={() => setFinish(choice)}
          />
        ))}
      </figcaption>
    </figure>
  )
}

function Rocket({ color }: { color: string }): ReactNode {
  return (
    <>
      <Entity name="stand">
        <Transform position={[0, -0.05, 0]} scale={[1.9, 0.1, 1.9]} />
        <MeshRenderer shape="cylinder" color="#e2c79c" />
      </Entity>
      <Entity name="hull">
        <Transform position={[0, 1.2, 0]} scale={[0.85, 1.6, 0.85]} />
        <MeshRenderer shape="cylinder" color="#fff8ec" />
      </Entity>
      <Entity name="nose">
        <Transform position={[0, 2.45, 0]} scale={[0.87, 0.9, 0.87]} />
        <MeshRenderer shape="cone" color={color} />
      </Entity>
      <Entity name="band">
        <Transform position={[0, 0.95, 0]} scale={[0.88, 0.2, 0.88]} />
        <MeshRenderer shape="cylinder" color={color} />
      </Entity>
      <Entity name="porthole">
        <Transform position={[0, 1.55, 0.41]} scale={[0.42, 0.42, 0.3]} />
        <MeshRenderer shape="torus" />
        <Material color="#d9a441" />
      </Entity>
      {FIN_TURNS.map((turn) => (
        <Entity key={turn}>
          <Transform rotation={[0, turn, 0]} />
          <Entity name="fin">
            <Transform position={[0, 0.55, -0.5]} scale={[0.14, 1.1, 0.75]} />
            <MeshRenderer shape="cone" color={color} />
          </Entity>
        </Entity>
      ))}
    </>
  )
}
