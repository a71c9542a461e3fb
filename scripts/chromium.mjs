// Finds and starts the browser that the tests and the benchmark share.
import { accessSync, constants, statSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright'

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe']

/** WebGL is drawn in software, so that pixels are the same on every machine, with or without a GPU. */
const FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic']

/** @param {string} path */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/**
 * The path of Chromium: `CHROMIUM_PATH`, else one on the PATH, else Playwright's own, else `undefined`.
 * @param {Record<string, string | undefined>} [env]
 * @returns {string | undefined}
 */
export function findChromium(env = process.env) {
  const chosen = env.CHROMIUM_PATH
  if (chosen) {
    if (isProgram(chosen)) return chosen
    throw new Error(
      `CHROMIUM_PATH is "${chosen}", which is not a program. Point it at Chromium or Chrome, or unset it.`,
    )
  }
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean)
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)))
  return [...onPath, chromium.executablePath()].find(isProgram)
}

/**
 * Playwright's launch options for headless Chromium.
 * @param {string[]} [extraFlags]
 * @returns {import('playwright').LaunchOptions}
 */
export function chromiumOptions(extraFlags = []) {
  return { executablePath: findChromium(), args: [...FLAGS, ...extraFlags] }
}

/**
 * Starts headless Chromium. The caller closes it.
 * @param {string[]} [extraFlags] such as `--js-flags=--expose-gc`
 * @returns {Promise<import('playwright').Browser>}
 */
export function launchChromium(extraFlags) {
  return chromium.launch(chromiumOptions(extraFlags))
}
