import react from '@vitejs/plugin-react'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  plugins: [react()],
  // Relative, so that the build runs from any folder of a site.
  base: './',
  // In kB. The largest chunk is the 3D physics engine, which only a game with 3D colliders fetches.
  build: { chunkSizeWarningLimit: 5000 },
  // Hides a notice that three.js prints about how react-three-fiber loads it, and that a game can do nothing about.
  test: { execArgv: ['--disable-warning=THREE_CJS_DEPRECATED'] },
})
