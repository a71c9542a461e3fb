import {
  Animator,
  defineComponent,
  defineService,
  determinant,
  MATRIX_SIZE,
  Playback,
  Transform,
  turnAbout,
  turnProduct,
  type ClipSample,
  type Component,
  type EntityContext,
  type NoFields,
  type Service,
  type Tick,
  type World,
} from '../../engine.js'
import { CharacterBody, RigidBody } from '../collision/index.js'
import { withPoseModifier, type ModifierContext } from '../meshes/index.js'
import { bodyOf } from './body-of.js'
import { inPlace, type TravellingClip } from './in-place.js'
import { stepOf, type Step } from './travel.js'
import { UP } from './vectors.js'

const schema = {
  /** The name of the bone whose motion is the model's. Default: the highest that carries the body and travels in a clip. */
  bone: '',
  /** Whether a clip that ends facing another way turns the entity. Otherwise the turn stays in the pose. */
  turns: true,
  /** Whether a clip moved the entity in the last tick. Its system writes it. */
  moving: false,
}

const step: Step = { x: 0, z: 0, yaw: 0 }
const matrix = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)
const shift = /* @__PURE__ */ new Float64Array(3)

const travels = ({ clip }: ClipSample): boolean => 'travel' in clip

/** A one-shot that travels counts in full while it fades in, so that a dodge always goes its whole way. */
function movingSamples(world: World, index: number): readonly ClipSample[] {
  const animations = world.service(Playback)
  const current = world.store(Animator).columns.loop[index] ? undefined : animations.currentSamplesAt(index)
  return current?.some(travels) ? current : animations.samplesAt(index, 1)
}

function moveByRoots({ world, dt }: Tick): void {
  const store = world.store(RootMotion)
  for (const index of world.query(RootMotion).indices) {
    let x = 0
    let z = 0
    let yaw = 0
    let isMoving = false
    for (const sample of movingSamples(world, index)) {
      const { travel } = sample.clip as Partial<TravellingClip>
      if (!travel || !Number.isFinite(sample.speed)) continue
      stepOf(travel, sample, dt, step)
      x += step.x * sample.weight
      z += step.z * sample.weight
      yaw += step.yaw * sample.weight
      if (step.x !== 0 || step.z !== 0 || step.yaw !== 0) isMoving = true
    }
    // The tick after the last move still stops the body.
    if (!isMoving && !store.columns.moving[index]) continue
    store.at(index).moving = isMoving
    world.poses.worldMatrix(index, matrix)
    for (let axis = 0; axis < 3; axis++) shift[axis] = matrix[axis] * x + matrix[6 + axis] * z
    const body = bodyOf(world, index)
    drive(world, body, dt)
    if (yaw !== 0) turn(world, body, determinant(matrix, 0) < 0 ? -yaw : yaw)
  }
}

function drive(world: World, body: number, dt: number): void {
  const store = world.store(CharacterBody).has(body) ? world.store(CharacterBody) : world.store(RigidBody)
  if (!store.has(body)) return world.poses.translate(body, shift)
  const { velocity } = store.at(body)
  velocity.x = shift[0] / dt
  velocity.z = shift[2] / dt
}

function turn(world: World, body: number, yaw: number): void {
  const transform = world.store(Transform).at(body)
  const { rotation } = transform
  if (rotation.x === 0 && rotation.z === 0) return void (rotation.y += yaw)
  transform.quaternion = turnProduct(transform.quaternion, turnAbout(UP, yaw))
}

function playInPlace({ world, entity }: EntityContext): void {
  const { bone, turns } = world.get(entity, RootMotion)
  world.service(Playback).setVariant(entity, (clips) => inPlace(clips, bone, turns))
}

/** By its name it is restored ahead of the rigs, which work out poses from these clips. */
const Variants: Service<void> = /* @__PURE__ */ defineService('playset/InPlaceClips', {
  create() {},
  restore(_state, _saved, { world }) {
    for (const entity of world.query(RootMotion).entities) playInPlace({ world, entity })
  },
  restoreAfter: [Playback],
})

/** It changes no pose itself, and is bound only to check the model. */
function check({ world, index, node, findNode, report }: ModifierContext): undefined {
  const bone = world.store(RootMotion).columns.bone[index]
  if (node >= 0) return report("a RootMotion is for a whole model. Put it beside the model's Animator.")
  const clips = world.service(Playback).clipSetAt(index)
  if ((bone && findNode(bone) === undefined) || [...(clips?.byName.values() ?? [])].some((clip) => 'travel' in clip))
    return
  report(
    `no clip takes ${bone ? `"${bone}"` : 'the model'} anywhere. Export the clips with their motion, and not in place.`,
  )
}

/**
 * Moves an entity as its model's clips do, and plays them in place. It sets the x and z of the `velocity` of the nearest
 * `CharacterBody` or `RigidBody` at or above the model, and with neither it moves the Transform. Height is left to the clip
 * and to gravity. A clip that ends where it began moves nothing, so the game can steer meanwhile. A blend or a fade moves
 * by the weights of its clips, but a one-shot goes its whole way. Layers do not count.
 */
export const RootMotion: Component<typeof schema, NoFields> = /* @__PURE__ */ withPoseModifier(
  /* @__PURE__ */ defineComponent('playset/RootMotion', schema, {
    requires: [Animator],
    services: [Playback, Variants],
    systems: [
      [
        moveByRoots,
        {
          name: 'playset/root-motion',
          phase: 'physics',
          after: 'playset/navigation',
          before: 'playset/physics',
          whileFrozen: false,
        },
      ],
    ],
    hints: { moving: { runTime: true } },
    onAdd: playInPlace,
    onChange: { bone: playInPlace, turns: playInPlace },
    onRemove: ({ world, entity }) => world.service(Playback).setVariant(entity, undefined),
  }),
  { rebindOn: ['bone', 'turns'], bind: check },
)
