import { applyParent, MATRIX_SIZE, Playback, type ClipSample } from '#core'
import type { GltfOutline } from '#core/features/meshes/gltf-outline.js'
import { PoseInput } from '#core/features/meshes/skeleton/pose-input.js'
import type { Rig } from '#core/features/meshes/skeleton/rig.js'
import type { View } from '../../../engine.js'
import type { Drawing } from './drawing.js'
import { toElements } from './node-map.js'

const matrix = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)
const elements: number[] = []

/** A glTF model in one view, whose nodes move or have parts on them. */
export class PosedEntity {
  readonly input: PoseInput
  /** `undefined` where a batch of still models draws it, and until its meshes have loaded. */
  drawing: Drawing | undefined
  isVisible = true
  /** Whether the drawing has yet to show the pose that was last read. */
  hasNewPose = true
  /** The clip that plays for show while there is no `Animator`, if there is one. */
  readonly show: ClipSample[]
  /** For each part, its matrix in the model's space. */
  readonly #offsets: Float64Array[]
  /** The model's world matrix when its parts were last placed. */
  readonly #placedAt = new Float64Array(MATRIX_SIZE)

  constructor(
    private readonly view: View,
    readonly rig: Rig,
    outline: GltfOutline,
    showTime: number,
  ) {
    this.input = new PoseInput(view.world, rig)
    const clip = rig.piece === '' ? outline.clips.own.values().next().value : undefined
    this.show = clip ? [{ clip, time: showTime % clip.duration || 0, speed: 1, loop: true, weight: 1 }] : []
    this.#offsets = rig.parts.map(() => new Float64Array(MATRIX_SIZE))
  }

  /** Whether the passing of time alone changes what it shows. */
  get playsForShow(): boolean {
    const isSeen = this.rig.parts.length > 0 || (this.isVisible && !this.view.poses.isHidden(this.rig.index))
    return this.input.isIdle && this.show.length > 0 && this.show[0].clip.duration > 0 && isSeen
  }

  advanceShow(seconds: number): void {
    if (this.playsForShow) this.show[0].time = (this.show[0].time + seconds) % this.show[0].clip.duration
  }

  /** Reads its pose for this frame, and draws what is on its parts there. */
  placeParts(): void {
    const { poses, world } = this.view
    const { input, rig } = this
    const isChanged = input.read(world.alpha, this.show)
    if (isChanged) this.hasNewPose = true
    if (rig.parts.length === 0) return
    if (!this.#takeMatrix() && !isChanged) return
    const pose = isChanged ? input.solve(rig.nodes) : undefined
    for (let i = 0; i < rig.parts.length; i++) {
      if (pose) input.offsetOf(pose, i, this.#offsets[i])
      matrix.set(this.#offsets[i])
      applyParent(this.#placedAt, 0, matrix, 0)
      poses.setParentMatrix(rig.parts[i].index, toElements(matrix, 0, elements))
    }
  }

  draw(): void {
    const { drawing } = this
    if (!this.isVisible || this.view.poses.isHidden(this.rig.index)) return drawing?.hide?.()
    drawing?.follow(this.input, this.hasNewPose)
    this.hasNewPose = false
  }

  /** For its drawer's `previewClips`. A clip that is fading out does not count. */
  previewClips(share: number | undefined): boolean {
    const { world } = this.view
    const { input, rig } = this
    const samples = input.isIdle ? this.show : world.service(Playback).currentSamplesAt(rig.index)
    if (!this.drawing || !samples.some(({ clip, speed }) => clip.duration > 0 && speed !== 0)) return false
    if (share === undefined) {
      input.read(world.alpha, this.show)
    } else {
      const ahead = samples.map((sample) => ({ ...sample, time: share * sample.clip.duration }))
      input.base.copy(ahead, 1, false, rig.skeleton)
    }
    this.hasNewPose = true
    this.draw()
    return true
  }

  /** Draws its parts as ordinary children again. */
  releaseParts(): void {
    for (const { index } of this.rig.parts) this.view.poses.setParentMatrix(index, undefined)
  }

  /** Says whether the model has moved. */
  #takeMatrix(): boolean {
    const now = this.view.poses.matrixAt(this.rig.index)
    let same = 0
    while (same < MATRIX_SIZE && now[same] === this.#placedAt[same]) same++
    if (same < MATRIX_SIZE) this.#placedAt.set(now)
    return same < MATRIX_SIZE
  }
}
