// Tweens and sequences. There is nothing to draw, so this half is only the tag.

export { Tween, type TweenProps } from './tween.js'
