// Makes sure that there is a Chromium to test in, or fails: browser tests are never skipped.
import { existsSync } from 'node:fs'
import { findChromium } from './chromium.mjs'
import { run } from './run.mjs'

function installFromDebian() {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return false
  console.log("Installing Debian's Chromium...")
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  // One unreachable package source fails the update, yet the install may still work.
  run('apt-get', ['update'], { env })
  return run('apt-get', ['install', '--yes', '--no-install-recommends', 'chromium', 'fonts-liberation'], { env })
}

function installFromPlaywright() {
  console.log("Installing Playwright's Chromium...")
  return run('npx', ['--no', 'playwright', 'install', 'chromium', '--no-shell'])
}

try {
  // Debian's comes first where it can be had, because it brings the system libraries that a bare container lacks.
  const found = findChromium() || (installFromDebian() && findChromium()) || (installFromPlaywright() && findChromium())
  if (!found) throw new Error('Could not install Chromium. Install it or Chrome, and set CHROMIUM_PATH to the program.')
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  console.error('`npm run test:quick` runs the tests that need no browser.')
  process.exit(1)
}
