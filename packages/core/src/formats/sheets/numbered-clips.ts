import type { SpriteClip } from './read-clips.js'

/** The name of a clip whose frames' names are only numbers. */
const NAMELESS = 'frames'
const NUMBER = /(\d{1,9})\)?(\.[a-z]{3,4})?$/i
/** Animate appends four digits to a symbol's name, which may end in a digit itself. */
const TIMELINE_NUMBER = /(\d{1,4})$/

/** `walk` and 2 for `walk_02.png`, or `undefined` for a name that ends in no number. */
export function splitNumberedName(
  name: string,
  isTimeline: boolean,
): { readonly stem: string; readonly number: number } | undefined {
  const match = (isTimeline ? TIMELINE_NUMBER : NUMBER).exec(name)
  if (!match) return undefined
  return { stem: name.slice(0, match.index).replace(/[ _./(-]{1,3}$/, '') || NAMELESS, number: Number(match[1]) }
}

/** A clip for each name that frames share but for their numbers, which give the order. */
export function clipsFromNames(frames: readonly { readonly name: string }[], isTimeline: boolean): SpriteClip[] {
  const byStem = new Map<string, { index: number; number: number }[]>()
  frames.forEach(({ name }, index) => {
    const parts = splitNumberedName(name, isTimeline)
    if (!parts) return
    const members = byStem.get(parts.stem) ?? []
    members.push({ index, number: parts.number })
    byStem.set(parts.stem, members)
  })
  return Array.from(byStem, ([name, members]) => ({
    name,
    frames: members.toSorted((a, b) => a.number - b.number).map(({ index }) => index),
    repeat: 0,
  }))
}
