/**
 * The pages of the reference. An export is on the page that lists its source folder.
 * @type {{ file: string, title: string, folders: string[], guides: Record<string, string> }[]}
 */
export const TOPICS = [
  {
    file: 'react.md',
    title: 'Games, entities and hooks',
    folders: ['game', 'entity', 'hooks', 'view', 'react/scene', 'react/world', 'assets', 'embed', 'element'],
    guides: { React: 'react.md', Embed: 'embed.md', Websites: 'websites.md' },
  },
  {
    file: 'ecs.md',
    title: 'Worlds, components and systems',
    folders: ['world', 'ecs', 'loop', 'scene', 'errors'],
    guides: { ECS: 'ecs.md', Time: 'time.md' },
  },
  {
    file: 'input.md',
    title: 'Input and pointing',
    folders: ['input', 'touch', 'pick', 'label'],
    guides: { Input: 'input.md', Pointing: 'pointing.md' },
  },
  {
    file: 'drawing.md',
    title: 'Meshes, lights and effects',
    folders: ['mesh', 'gltf', 'material', 'light', 'sky', 'particles'],
    guides: {
      Drawing: 'drawing.md',
      glTF: 'gltf.md',
      Materials: 'materials.md',
      Lights: 'lights.md',
      Sky: 'sky.md',
      Particles: 'particles.md',
    },
  },
  { file: 'cameras.md', title: 'Cameras', folders: ['camera'], guides: { Cameras: 'cameras.md' } },
  {
    file: 'animation.md',
    title: 'Characters, sprites and animation',
    folders: ['animation', 'md2', 'sprite'],
    guides: { Characters: 'characters.md', Sprites: 'sprites.md' },
  },
  { file: 'tile-maps.md', title: 'Tile maps', folders: ['tilemap'], guides: { 'Tile maps': 'tile-maps.md' } },
  {
    file: 'physics.md',
    title: 'Collision, physics and navigation',
    folders: ['collision', 'nav'],
    guides: {
      Collision: 'collision.md',
      'Character movement': 'character-movement.md',
      '3D physics': 'physics-3d.md',
      Navigation: 'navigation.md',
    },
  },
  { file: 'sound.md', title: 'Sounds', folders: ['sound'], guides: { Sound: 'sound.md' } },
  {
    file: 'saves.md',
    title: 'Saves, replays and rewind',
    folders: ['save', 'replay', 'rewind'],
    guides: { Saves: 'saves.md', Replays: 'replays.md', Rewind: 'rewind.md' },
  },
  {
    file: 'formats.md',
    title: 'File formats',
    folders: ['files', 'obj', 'pcx', 'tiled'],
    guides: { 'File formats': 'formats.md', 'Tiled files': 'tiled.md' },
  },
  {
    file: 'tools.md',
    title: 'Inspector and testing',
    folders: ['devtools', 'testing'],
    guides: { Inspector: 'inspector.md', Testing: 'testing.md', Storybook: 'storybook.md' },
  },
]

/** @param {import('./read-surface.mjs').Item} item */
export function topicOf({ name, place, entries }) {
  const [, owner, , folder] = place.split('/')
  // A parser shares its folder with the feature that uses it.
  const keys = entries.join() === 'playset/formats' ? ['files'] : [`${owner}/${folder}`, folder]
  const topic = keys.map((key) => TOPICS.find(({ folders }) => folders.includes(key))).find(Boolean)
  if (!topic) throw new Error(`${name} (${place}) has no page. Add its folder to scripts/api/topics.mjs.`)
  return topic
}
