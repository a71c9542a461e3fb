// The attributes and styles of an embed's box and its layers, as plain data for React and for `<playset-view>` alike.

import { GAME_ATTRIBUTE } from '../input/focus.js'
import type { EmbedState } from './embed-core.js'
import type { EmbedOptions } from './embed-options.js'

/** Gives the box its default size from inside, so that any CSS on the box overrules it. */
export const SPACER = {
  attributes: { width: 320, height: 240, viewBox: '0 0 4 3', 'aria-hidden': true },
  style: { display: 'block', width: '100%', height: 'auto', pointerEvents: 'none' },
} as const
export const LAYER = { position: 'absolute', inset: 0 } as const
export const POSTER = { display: 'block', width: '100%', height: '100%', objectFit: 'contain' } as const

const isInUse = ({ isActive, status }: EmbedState): boolean => isActive && status === 'ready'

/** One that is `undefined` is left out. */
export function boxAttributes(state: EmbedState, { alt }: EmbedOptions): Record<string, string | number | undefined> {
  return {
    role: isInUse(state) ? 'application' : 'group',
    'aria-roledescription': '3D view',
    'aria-label': alt,
    // While it waits for a click, its button is the one stop for the Tab key.
    tabIndex: state.hasStopped || state.awaitsReveal ? -1 : 0,
    [GAME_ATTRIBUTE]: state.isMounted ? '' : undefined,
    'data-playset-embed': state.status,
    'data-playset-ignore-input': state.isActive ? undefined : '',
  }
}

export function boxStyle(state: EmbedState, { background }: EmbedOptions): Record<string, string | undefined> {
  const outline = isInUse(state) ? '2px solid Highlight' : undefined
  return { position: 'relative', overflow: 'hidden', outline, background: background || undefined }
}

export function canvasLayerStyle({ status }: EmbedState): Record<string, string | number | undefined> {
  return { ...LAYER, userSelect: 'none', opacity: status === 'ready' ? undefined : 0 }
}

/** Writes such styles. One that is `undefined` is removed. */
export function setStyle(element: ElementCSSInlineStyle, style: object): void {
  for (const [name, value] of Object.entries(style)) Reflect.set(element.style, name, value ?? '')
}
