// A two-legged skeleton, and the posing of vertices with it.
import { Matrix4, Quaternion, Vector3 } from 'three'
import { rotation } from './mesh.mjs'

/**
 * @typedef {Record<string, [parent: string, joint: number[]]>} Skeleton
 * Parents come first, and joints are in model space. A bone whose name ends in `L` gets a mirrored `R` twin.
 *
 * @typedef {Record<string, number[]>} Pose
 * A bone's name gives its rotation in degrees, `<bone>At` its offset, and `<bone>Grow` its change of scale; what is
 * left out is 0. Legs are not posed: they reach for the feet, which are children of `root` and so stay planted.
 */

/** @param {Skeleton} skeleton @returns {Skeleton} */
function withRightSide(skeleton) {
  const twins = Object.entries(skeleton)
    .filter(([name]) => name.endsWith('L'))
    .map(([name, [parent, [x, y, z]]]) => [name.replace(/L$/, 'R'), [parent.replace(/L$/, 'R'), [-x, y, z]]])
  return { ...skeleton, ...Object.fromEntries(twins) }
}

/** Moves a bone that hangs straight down from `joint` so that it runs from `from` to `to`.
 * @param {Vector3} joint @param {Vector3} from @param {Vector3} to @param {Vector3} left */
function aimBone(joint, from, to, left) {
  const y = from.clone().sub(to).normalize()
  const z = left.clone().cross(y).normalize()
  const turn = new Matrix4().makeBasis(y.clone().cross(z), y, z).setPosition(from)
  return turn.multiply(new Matrix4().makeTranslation(joint.clone().negate()))
}

/** Bends one knee forwards until the leg meets its foot.
 * @param {Skeleton} bones @param {Record<string, Matrix4>} matrices @param {string} side */
function reachForFoot(bones, matrices, side) {
  const [hipJoint, kneeJoint, ankleJoint] = ['thigh', 'shin', 'foot'].map(
    (bone) => new Vector3(...bones[bone + side][1]),
  )
  const hip = hipJoint.clone().applyMatrix4(matrices.hips)
  const ankle = ankleJoint.clone().applyMatrix4(matrices[`foot${side}`])
  const left = new Vector3(1, 0, 0).transformDirection(matrices[`foot${side}`])
  const [thigh, shin, reach] = [hipJoint.distanceTo(kneeJoint), kneeJoint.distanceTo(ankleJoint), hip.distanceTo(ankle)]
  const along = (thigh * thigh - shin * shin + reach * reach) / (2 * reach)
  const bend = Math.sqrt(Math.max(0, thigh * thigh - along * along))
  const down = ankle.clone().sub(hip).normalize()
  const knee = hip.clone().addScaledVector(down, along).addScaledVector(down.clone().cross(left).normalize(), bend)
  matrices[`thigh${side}`] = aimBone(hipJoint, hip, knee, left)
  matrices[`shin${side}`] = aimBone(kneeJoint, knee, ankle, left)
}

/** @param {Skeleton} skeleton @param {Pose} pose @returns {Record<string, Matrix4>} from rest to posed, by bone */
export function poseBones(skeleton, pose) {
  const bones = withRightSide(skeleton)
  /** @type {Record<string, Matrix4>} */
  const matrices = {}
  for (const [name, [parent, place]] of Object.entries(bones)) {
    const joint = new Vector3(...place)
    const position = new Vector3(...(pose[`${name}At`] ?? [])).add(joint)
    const scale = new Vector3(...(pose[`${name}Grow`] ?? [])).addScalar(1)
    matrices[name] = new Matrix4()
      .compose(position, new Quaternion().setFromEuler(rotation(pose[name] ?? [])), scale)
      .multiply(new Matrix4().makeTranslation(joint.negate()))
    if (parent) matrices[name].premultiply(matrices[parent])
  }
  for (const side of ['L', 'R']) reachForFoot(bones, matrices, side)
  return matrices
}

/** @param {import('./mesh.mjs').Vertex[]} vertices @param {Record<string, Matrix4>} matrices @returns {Vector3[]} */
export function poseVertices(vertices, matrices) {
  return vertices.map(({ position, bones }) => {
    const sum = new Vector3()
    for (const bone of bones) sum.add(position.clone().applyMatrix4(matrices[bone]))
    // Whatever would sink into the ground, such as a cape under a fallen body, lies flat on it.
    return sum.divideScalar(bones.length).setY(Math.max(0, sum.y))
  })
}
