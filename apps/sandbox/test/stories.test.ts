import * as playset from 'playset'
import { testStories } from 'playset/testing'
import { describe, expect, test } from 'vitest'
import preview from '../.storybook/preview.js'

const files = import.meta.glob<{ default: { component?: unknown } }>('../stories/*.stories.tsx', { eager: true })
const sources = import.meta.glob<string>('../stories/*.stories.tsx', { eager: true, query: '?raw', import: 'default' })

describe.each(Object.keys(files))('%s', (path) => {
  testStories(files[path], test, { preview })
})

/** The tags that show nothing themselves. Any other, a new one included, needs a story. */
const UNSEEN = [
  'Area CharacterBody Clickable Collider Draggable KinematicBody Lifetime NavAgent Presentation Sound SoundBus StaticBody',
  'RagdollLimb',
  'Each Embed Entity Game Hotspot PlaysetError Rewind Scene Stage Transform WorldProvider',
].flatMap((names) => names.split(' '))

test('every visual component has a story', () => {
  const tags = Object.entries(playset).filter(([name, value]) => /^[A-Z]/.test(name) && typeof value === 'function')
  const subjects = Object.values(files).map((file) => file.default.component)
  const isShown = (name: string, tag: unknown) =>
    name.startsWith('Touch') ? Object.values(sources).join().includes(`<${name} `) : subjects.includes(tag)
  const missing = tags.filter(([name, tag]) => !UNSEEN.includes(name) && !isShown(name, tag))
  expect(missing.map(([name]) => name)).toEqual([])
})
