import { Fragment, isValidElement, type ReactNode } from 'react'
import { Text as TextData } from '#core'
import type { TagProps } from '../../bindings/index.js'
import { withDrawer, withOwnEntity } from '../../engine.js'
import { TextDrawer } from './text-drawer.js'

/** The fields of `Text`, and what only its JSX has. */
export interface TextProps extends Omit<TagProps<typeof TextData.schema>, 'children'> {
  /** Strings and numbers, which are joined and take the place of `text`. */
  readonly children?: ReactNode
}

/** One value that is both the component's key in the world and its JSX. */
type TextComponent = typeof TextData & ((props: TextProps) => ReactNode)

/** What React would render of some children, with lists and fragments opened. */
function partsOf(children: ReactNode): unknown[] {
  if (Array.isArray(children)) return children.flatMap(partsOf)
  if (isValidElement<TextProps>(children) && children.type === Fragment) return partsOf(children.props.children)
  if (typeof children === 'bigint') return [String(children)]
  return children === undefined || children === null || typeof children === 'boolean' ? [] : [children]
}

/** Markup gives an object, which the field refuses and reports as it does any bad prop. */
function textOf(children: ReactNode): unknown {
  const parts = partsOf(children)
  if (parts.some((part) => typeof part !== 'string' && typeof part !== 'number')) return {}
  return parts.length === 1 ? parts[0] : parts.join('')
}

function defineText(): TextComponent {
  const Tag = withOwnEntity(withDrawer(TextData, (view) => new TextDrawer(view)))

  function TextElement({ children, ...fields }: TextProps): ReactNode {
    return <Tag {...fields} text={children === undefined ? fields.text : (textOf(children) as string | number)} />
  }

  return Object.defineProperty(Object.assign(TextElement, Tag), 'name', { value: TextData.name })
}

/**
 * Words or a number on the XY plane of the enclosing `<Entity>`, or of one of its own where there is none. It is unlit,
 * and painted in one order with sprites and shapes. Texts that are neighbours in that order share a draw call, whatever
 * their fonts.
 *
 * - A paragraph runs the way of its first letter. Start it with `\u200f` to have it run from right to left regardless.
 * - Letters are kerned, but only the scripts whose letters join get ligatures.
 * - A text that comes to fill much of the screen gets finer glyphs, a few in each frame.
 * - A bitmap font's capitals stand in for small letters that it lacks. Other characters that it lacks come from `font`, as
 *   do scripts whose letters join, and the whole text if the file fails to load.
 * - It is picked by the box round its lines, unless its `opacity` is 0. In Node, a page font's letters count as half its
 *   size wide.
 * - About 5,000 different glyphs can be in use at once. A word of a script whose letters join counts as two or three.
 */
export const Text: TextComponent = /* @__PURE__ */ defineText()
