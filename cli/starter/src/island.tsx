import { AmbientLight, Collider, DirectionalLight, Entity, Fog, MeshRenderer, Skybox, Transform } from 'playset'

export const ISLAND_RADIUS = 9

export function Island() {
  return (
    <>
      <Skybox horizon="#bfe6f5" lighting={0.3} />
      <Fog near={16} far={60} />
      <Entity>
        <AmbientLight intensity={0.2} />
        <DirectionalLight direction={[-0.7, -1, -0.4]} color="#fff0d8" intensity={0.85} />
      </Entity>
      <Disc radius={ISLAND_RADIUS + 0.5} top={0} color="#7cc45a" />
      <Disc radius={ISLAND_RADIUS + 1.5} top={-0.25} color="#f2dca2" />
      <Disc radius={ISLAND_RADIUS + 2.5} top={-0.5} color="#62d0dc" />
      <Disc radius={200} top={-0.55} color="#2c9fd0" />
      <Tree x={-3} z={-2} size={1} />
      <Tree x={3.2} z={-1.4} size={0.8} />
      <Tree x={-7.4} z={-3.2} size={1.1} />
      <Tree x={3} z={-7.6} size={1.3} />
      <Tree x={-2.8} z={-7.8} size={0.9} />
      <Tree x={7.6} z={2.8} size={1} />
    </>
  )
}

function Disc({ radius, top, color }: { radius: number; top: number; color: string }) {
  return (
    <Entity>
      <Transform position={[0, top - 0.5, 0]} scale={[radius * 2, 1, radius * 2]} />
      <MeshRenderer shape="cylinder" color={color} />
    </Entity>
  )
}

function Tree({ x, z, size }: { x: number; z: number; size: number }) {
  return (
    <Entity>
      <Transform position={[x, 0, z]} scale={size} />
      <Collider shape="circle" radius={0.5} layer="trees" />
      <Entity>
        <Transform position={[0, 0.4, 0]} scale={[0.35, 0.8, 0.35]} />
        <MeshRenderer shape="cylinder" color="#8a5a3b" />
      </Entity>
      <Entity>
        <Transform position={[0, 1.5, 0]} scale={[1.8, 1.5, 1.8]} />
        <MeshRenderer shape="cone" color="#2f8f5b" />
      </Entity>
      <Entity>
        <Transform position={[0, 2.3, 0]} scale={1.3} />
        <MeshRenderer shape="cone" color="#3fa868" />
      </Entity>
    </Entity>
  )
}
