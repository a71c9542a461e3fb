/**
 * The pages of the reference. An export is on the page that lists its source folder, or the nearest folder above that.
 * What only `playset/extend` exports is on the last page.
 * @type {{ file: string, title: string, folders: string[], guides: Record<string, string> }[]}
 */
export const TOPICS = [
  {
    file: 'react.md',
    title: 'Games, entities and hooks',
    folders: ['bindings', 'hosts', 'features/scenes', 'render/view/frames.ts', 'render/view/drawn-pose.ts'],
    guides: { 'Entities, systems and time': 'guide/entities.md', '3D views in websites': 'guide/web.md' },
  },
  {
    file: 'ecs.md',
    title: 'Worlds, components and systems',
    folders: ['create-world.ts', 'base', 'kernel', 'services/files', 'features/lifetime'],
    guides: { 'Entities, systems and time': 'guide/entities.md' },
  },
  {
    file: 'time.md',
    title: 'Tweens and sequences',
    folders: ['features/tweens'],
    guides: { 'Tweens, sequences and timers': 'guide/time.md' },
  },
  {
    file: 'input.md',
    title: 'Input and pointing',
    folders: ['kernel/input', 'services/pointing', 'bindings/pointing', 'features/touch', 'features/labels'],
    guides: { 'Input and pointing': 'guide/input.md' },
  },
  {
    file: 'drawing.md',
    title: 'Meshes, lights and effects',
    folders: [
      'features/meshes',
      'features/model-scene',
      'features/materials',
      'features/lights',
      'features/sky',
      'features/particles',
    ],
    guides: { 'Drawing in 3D': 'guide/drawing.md', 'Animation, effects and sound': 'guide/animation.md' },
  },
  {
    file: 'shapes.md',
    title: 'Shapes and trails',
    folders: ['features/shapes'],
    guides: { 'Shapes, trails and what is in front': 'guide/shapes.md' },
  },
  {
    file: 'cameras.md',
    title: 'Cameras',
    folders: ['features/cameras', 'features/effects'],
    guides: { Cameras: 'guide/cameras.md', 'Shake, flash, fade and transitions': 'guide/effects.md' },
  },
  {
    file: 'animation.md',
    title: 'Characters, sprites and animation',
    folders: ['services/clips', 'features/rigging', 'features/meshes/skeleton', 'features/md2', 'features/sprites'],
    guides: { 'Animation, effects and sound': 'guide/animation.md', 'Sprites and 2D games': 'guide/2d.md' },
  },
  {
    file: 'text.md',
    title: 'Text',
    folders: ['features/text'],
    guides: { Text: 'guide/text.md' },
  },
  {
    file: 'tile-maps.md',
    title: 'Tile maps',
    folders: ['features/tile-maps'],
    guides: { Levels: 'guide/levels.md' },
  },
  {
    file: 'physics.md',
    title: 'Collision, physics and navigation',
    folders: ['features/collision', 'features/navigation'],
    guides: { 'Collision and movement': 'guide/collision.md', Physics: 'guide/physics.md' },
  },
  {
    file: 'sound.md',
    title: 'Sounds',
    folders: ['features/sound'],
    guides: { 'Animation, effects and sound': 'guide/animation.md' },
  },
  {
    file: 'saves.md',
    title: 'Saves, replays and rewind',
    folders: ['services/saves', 'services/replays', 'services/rewind', 'bindings/saves', 'features/rewind'],
    guides: { 'Saves, replays and rewind': 'guide/saving.md' },
  },
  {
    file: 'formats.md',
    title: 'File formats',
    folders: ['formats', 'base/files'],
    guides: { 'File formats': 'formats.md' },
  },
  {
    file: 'tools.md',
    title: 'Inspector and testing',
    folders: ['devtools', 'testing'],
    guides: { 'The inspector': 'guide/inspector.md', 'Testing and Storybook': 'guide/testing.md' },
  },
  {
    file: 'extending.md',
    title: 'Drawers, instancing and picking',
    folders: ['render'],
    guides: { 'Extending Playset': 'guide/extending.md' },
  },
]

/** @param {import('./read-surface.mjs').Item} item */
export function topicOf({ name, place, entries }) {
  const parts = entries.join() === 'playset/extend' ? ['render'] : place.split(':')[0].split('/').slice(3)
  for (; parts.length > 0; parts.pop()) {
    const topic = TOPICS.find(({ folders }) => folders.includes(parts.join('/')))
    if (topic) return topic
  }
  throw new Error(`${name} (${place}) has no page. Add its folder to scripts/api/topics.mjs.`)
}
