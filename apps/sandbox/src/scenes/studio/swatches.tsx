import { Entity, Material, MeshRenderer, Transform } from 'playset'
import type { ReactNode } from 'react'

const ROUGHNESS = [0.05, 0.2, 0.35, 0.5, 0.7, 1]
const METALNESS = [0, 0.35, 0.7, 1]
const SPACING = 0.85

/** Spheres that get rougher to the right and more metallic upwards, in one draw call. */
export function Swatches(): ReactNode {
  return (
    <Entity name="swatches">
      <Transform position={[-4.6, 0.36, -1.4]} rotation={[0, 0.2, 0]} />
      {METALNESS.map((metalness, row) =>
        ROUGHNESS.map((roughness, column) => (
          <Entity key={`${row} ${column}`} name={`rough ${roughness}, metal ${metalness}`}>
            <Transform position={[column * SPACING, row * SPACING, 0]} scale={0.72} />
            <MeshRenderer shape="sphere" />
            <Material type="standard" color="#f6e2c8" roughness={roughness} metalness={metalness} />
          </Entity>
        )),
      )}
    </Entity>
  )
}
