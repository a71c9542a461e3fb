import { PlaysetError } from '#core'

export function noWebGLError(): PlaysetError {
  return new PlaysetError(
    'NO_WEBGL',
    'The game cannot be drawn, because this browser gives it no WebGL 2 context. Turn on hardware acceleration, or use another browser.',
  )
}
