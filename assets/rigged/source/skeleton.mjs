// The skeleton that the hero and the guard share. Lengths are metres. A character faces +Z, so its left is +X.
import { Vector3 } from 'three'

export const SIDES = [
  { side: 'left', sign: 1 },
  { side: 'right', sign: -1 },
]

const bone = (name, parent, x, y, z) => ({ name, parent, at: new Vector3(x, y, z) })

/** Parents come first. `at` is in the model's space, and no bone is turned at rest. */
export const BONES = [
  bone('root', undefined, 0, 0, 0),
  bone('hips', 'root', 0, 0.72, 0),
  bone('spine', 'hips', 0, 0.8, 0),
  bone('chest', 'spine', 0, 0.96, 0),
  bone('neck', 'chest', 0, 1.15, 0),
  bone('head', 'neck', 0, 1.22, 0),
  bone('cape', 'chest', 0, 1.14, -0.15),
  bone('capeTip', 'cape', 0, 0.9, -0.22),
  ...SIDES.flatMap(({ side, sign }) => [
    bone(`${side}UpperArm`, 'chest', sign * 0.26, 1.09, 0),
    bone(`${side}Forearm`, `${side}UpperArm`, sign * 0.29, 0.88, -0.01),
    bone(`${side}Hand`, `${side}Forearm`, sign * 0.3, 0.68, 0),
    bone(`${side}Thigh`, 'hips', sign * 0.11, 0.68, 0),
    bone(`${side}Shin`, `${side}Thigh`, sign * 0.11, 0.39, 0.02),
    bone(`${side}Foot`, `${side}Shin`, sign * 0.11, 0.11, 0),
  ]),
]

export const indexOf = (name) => BONES.findIndex((other) => other.name === name)

export const restOf = (name) => BONES[indexOf(name)].at.clone()

/** Where a bone rests in its parent's space. */
export function offsetOf(name) {
  const { parent } = BONES[indexOf(name)]
  return parent ? restOf(name).sub(restOf(parent)) : restOf(name)
}
