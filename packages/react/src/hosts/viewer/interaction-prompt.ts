const STYLE =
  'position:absolute;left:50%;top:50%;width:48px;height:48px;margin:-24px;border-radius:50%;background:#000a;color:#fff;' +
  'font:28px/46px sans-serif;text-align:center;pointer-events:none;user-select:none;opacity:0'
/** An arrow that points both ways, as text and never as an emoji. */
const SIGN = '\u2194\ufe0e'
const MILLISECONDS = 3600

/**
 * Shows once that a view can be dragged, after it has been in sight for `delay` milliseconds. The browser animates the
 * sign and the camera stays, so it costs no frame. Gives a function that removes it.
 */
export function showInteractionPrompt(box: HTMLElement, delay: number, isMotionReduced: () => boolean): () => void {
  const sign = box.ownerDocument.createElement('div')
  sign.style.cssText = STYLE
  sign.textContent = SIGN
  sign.ariaHidden = 'true'
  sign.dataset['playsetPrompt'] = ''
  let timer: ReturnType<typeof setTimeout> | undefined
  const remove = (): void => {
    clearTimeout(timer)
    observer.disconnect()
    sign.remove()
  }
  const show = (): void => {
    observer.disconnect()
    box.append(sign)
    const swing = isMotionReduced() ? 0 : 32
    const keyframes = [0, 0, -1, 1, -1, 1, 0, 0].map((side, i, { length }) => ({
      translate: `${side * swing}px`,
      opacity: i === 0 || i === length - 1 ? 0 : 1,
      easing: 'ease-in-out',
    }))
    sign.animate(keyframes, MILLISECONDS).onfinish = remove
  }
  const observer = new IntersectionObserver(
    (entries) => {
      clearTimeout(timer)
      if (entries.at(-1)!.intersectionRatio >= 0.5) timer = setTimeout(show, delay)
    },
    { threshold: 0.5 },
  )
  observer.observe(box)
  return remove
}
