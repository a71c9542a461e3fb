import { OptionReader } from '#core/features/effects/effect-options.js'
import { fadeTo, NO_CAMERA } from '#core/features/effects/fades.js'
import { isRepeat, startShake } from '#core/features/effects/pulses.js'
import { useLayoutEffect, useRef } from 'react'
import { getFade, type FadeOutOptions, type FlashOptions, type ShakeOptions, type Tick } from '#core'
import { useSystem } from '../../bindings/index.js'
import { useLatest, useWorldFor } from '../../engine.js'
import { flashCamera, showEffects } from './camera-effects.js'

/**
 * Shakes the picture while it is mounted, as an engine or an earthquake does, and rests in a pause. Given a `duration`, it is
 * one `shakeCamera` when it mounts, so a new `key` shakes again. Like the other two, it needs no entity and makes none.
 */
export function CameraShake(props: ShakeOptions): null {
  const world = useWorldFor('<CameraShake>')
  const { strength, frequency, duration, camera } = props
  const latest = useLatest(props)
  useOnce(() => {
    if (duration !== undefined && !isRepeat(world)) startShake(world, '<CameraShake>', latest.current)
  })
  const isSteady = duration === undefined
  useLayoutEffect(() => {
    showEffects(world)
    const shake = isSteady ? startShake(world, '<CameraShake>', latest.current) : undefined
    if (!shake) return undefined
    shake.duration = Infinity
    return () => {
      shake.duration = 0
      world.wake()
    }
  }, [world, latest, isSteady, strength, frequency, camera])
  return null
}

/** One `flashCamera` when it mounts, so a new `key` flashes again. A restore or a rewind that mounts it shows nothing. */
export function CameraFlash(props: FlashOptions): null {
  const world = useWorldFor('<CameraFlash>')
  useOnce(() => flashCamera(world, props))
  return null
}

/** The props of `<CameraFade>`. */
export interface CameraFadeProps extends Omit<FadeOutOptions, 'emit'> {
  /** Called in the tick in which the fade reaches `opacity`. */
  readonly onFinish?: ((tick: Tick) => void) | undefined
}

/** Fades the picture out while it is mounted, or to a new `opacity`, and back in when it unmounts. It is timed as `fadeOut` is. */
export function CameraFade({ onFinish, ...options }: CameraFadeProps): null {
  const world = useWorldFor('<CameraFade>')
  const { opacity, color, camera } = options
  const latest = useLatest(options)
  useOnce(() => showEffects(world))

  useLayoutEffect(() => {
    const read = new OptionReader(world, '<CameraFade>', latest.current, ['color', 'opacity', 'duration', 'camera'])
    const key = read.camera() ?? NO_CAMERA
    const goal = { camera: key, duration: read.duration(0.5), color: read.color('') }
    // A restore brings the fade that it saved.
    if (!world.restoring) fadeTo(world, { ...goal, to: read.number('opacity', 1, 1) })
    return () => {
      if (!world.restoring && !world.disposed) fadeTo(world, { ...goal, to: 0 })
    }
  }, [world, latest, opacity, color, camera])

  useSystem(
    (tick) => {
      if (onFinish && getFade(world, camera).finished) onFinish(tick)
    },
    { name: '<CameraFade>', idle: () => true },
  )
  return null
}

/** Runs when a component mounts, after refs are set, and not again when StrictMode or Activity repeat its effects. */
function useOnce(run: () => void): void {
  const hasRun = useRef(false)
  useLayoutEffect(() => {
    if (!hasRun.current) run()
    hasRun.current = true
  })
}
