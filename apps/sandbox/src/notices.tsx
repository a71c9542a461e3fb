import type { ReactNode } from 'react'

export function FlightHelp(): ReactNode {
  return (
    <p className="help">
      <kbd>WASD</kbd> fly · <kbd>Space</kbd> up · <kbd>Shift</kbd> down · <kbd>Drag</kbd> or <kbd>click</kbd> to look ·{' '}
      <kbd>Esc</kbd> frees the mouse
    </p>
  )
}

export function NoWebGL(): ReactNode {
  return <p className="notice">This scene needs WebGL 2. Turn on hardware acceleration in your browser.</p>
}
