import { createRoot } from '@react-three/fiber'
import { getConsoleFunction, setConsoleFunction } from 'three'

/** fiber's `createRoot`, without the notice that three logs because each root has a deprecated `Clock`. */
export function createQuietRoot(canvas: HTMLCanvasElement): ReturnType<typeof createRoot> {
  const before = getConsoleFunction()
  setConsoleFunction((level, message, ...details) => {
    if (message.startsWith('THREE.Clock')) return
    if (before) before(level, message, ...details)
    else console[level](message, ...details)
  })
  try {
    return createRoot(canvas)
  } finally {
    setConsoleFunction(before)
  }
}
