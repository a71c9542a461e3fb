import type { CSSProperties } from 'react'

/** Covers the view, and lets the pointer through to it. */
export const OVERLAY: CSSProperties = { position: 'absolute', inset: 0, pointerEvents: 'none' }
/** Has no box of its own, so that only what is in it catches the pointer. */
export const HUD: CSSProperties = { display: 'contents', pointerEvents: 'auto' }
