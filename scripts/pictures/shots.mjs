/** @import { Page } from 'playwright' */

/**
 * @typedef {object} Shot
 * @property {string} file Its name in docs/images. PNG suits pixel art, and JPEG the rest.
 * @property {string} url Below `sandbox/`, `storybook/`, or `staged/` for a scene of this folder.
 * @property {[width: number, height: number]} [size] 720 by 360 by default.
 * @property {number} [seconds] How long the game runs first; 1 by default.
 * @property {(page: Page, play: (seconds: number) => Promise<void>) => Promise<unknown>} [act] What is done then.
 * @property {string[]} [hide] Selectors of what is left out, beside the sandbox's menu and help.
 * @property {boolean} [realTime] Leaves the page its own clock, so `act` must wait for the picture.
 */

const INSPECTOR = '.playset-inspector'
/** On a stopped clock, the frame rate and the timings would be made up. */
const TIMINGS = ['.pi-bar small', '[aria-label=Timing] small']

/** @type {Shot[]} */
export const SHOTS = [
  { file: 'pinball.jpg', url: 'sandbox/?scene=pinball', size: [300, 540], seconds: 2.5 },
  { file: 'drawing.jpg', url: 'sandbox/?scene=swarm', hide: [INSPECTOR] },
  { file: 'materials.jpg', url: 'staged/?materials', size: [720, 270], seconds: 0.25 },
  { file: 'lights.jpg', url: 'staged/?lights', seconds: 0.25 },
  { file: 'sky.jpg', url: 'staged/?sky', seconds: 0.25 },
  { file: 'particles.jpg', url: 'staged/?particles', seconds: 4 },
  { file: 'gltf.jpg', url: 'staged/?gltf', seconds: 0.25 },
  {
    file: 'pointing.jpg',
    url: 'staged/?pointing',
    act: (page, play) => page.mouse.move(360, 220).then(() => play(0.5)),
  },
  { file: 'navigation.jpg', url: 'staged/?navigation', seconds: 4.5 },
  {
    file: '2d.png',
    url: 'sandbox/?scene=tilemap',
    size: [720, 416],
    hide: ['.maps'],
    async act(page, play) {
      await page.keyboard.down('KeyD')
      await play(1.75)
      await page.keyboard.down('Space')
      await play(0.25)
    },
  },
  {
    file: 'adventure.jpg',
    url: 'sandbox/?scene=adventure&play',
    size: [720, 405],
    hide: [INSPECTOR, '.pause-button', '.quest p'],
    async act(page, play) {
      await page.keyboard.down('KeyW')
      await play(1.7)
    },
  },
  { file: 'sprites.png', url: 'sandbox/?scene=sprites', hide: [INSPECTOR] },
  { file: 'collision.png', url: 'staged/?collision', hide: [INSPECTOR] },
  { file: 'characters.jpg', url: 'staged/?characters', seconds: 0.25 },
  { file: 'animation.jpg', url: 'staged/?animation', size: [720, 300], seconds: 0.25 },
  { file: 'physics-3d.jpg', url: 'staged/?physics', seconds: 0.9 },
  {
    file: 'inspector.jpg',
    url: 'sandbox/?scene=physics',
    size: [800, 560],
    hide: TIMINGS,
    act: (page) => page.locator('.pi-bar').click(),
  },
  {
    file: 'editing.jpg',
    url: 'sandbox/?scene=physics',
    size: [800, 560],
    hide: TIMINGS,
    async act(page) {
      for (const name of [/^Inspector/, /^View/, /^Collision/, /^Entities/, /^Edit$/])
        await page.getByRole('button', { name }).click()
      await page.mouse.click(160, 350)
    },
  },
  {
    file: 'studio.jpg',
    url: 'sandbox/?scene=studio',
    size: [900, 520],
    seconds: 2,
    hide: [...TIMINGS, '.studio-label'],
  },
  { file: 'embed.jpg', url: 'sandbox/?scene=embeds', size: [1060, 600] },
  {
    file: 'storybook.jpg',
    url: 'storybook/?path=/story/characters-md2character--heroine',
    size: [860, 560],
    realTime: true,
    act: (page) => page.frameLocator('#storybook-preview-iframe').locator('[data-playset-embed=ready]').waitFor(),
  },
]
