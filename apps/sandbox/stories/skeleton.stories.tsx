import type { Meta, StoryObj } from '@storybook/react-vite'
import { Animator, Entity, Label, MeshRenderer, Part, Transform } from 'playset'
import { useState, type ReactNode } from 'react'
import { PORTRAIT } from './props.js'
import { BLENDS, CLIPS, GUARD, HERO } from './rigged.js'

const range = (min: number, max: number) => ({ control: { type: 'range', min, max, step: 0.05 } }) as const
const choice = { control: 'select', options: CLIPS } as const

export default { title: 'Characters/Skeleton', parameters: { game: PORTRAIT } } satisfies Meta

export const BlendBySpeed: StoryObj<{ speed: number }> = {
  args: { speed: 2.5 },
  argTypes: { speed: range(0, 4) },
  render: ({ speed }) => (
    <>
      <MeshRenderer {...HERO} />
      <Animator clip="move" blends={BLENDS} blend={[speed, 0]} />
    </>
  ),
}

export const BlendByDirection: StoryObj<{ left: number; forward: number }> = {
  args: { left: 0.9, forward: 0.5 },
  argTypes: { left: range(-1.25, 1.25), forward: range(-1.25, 1.25) },
  render: ({ left, forward }) => (
    <>
      <MeshRenderer {...GUARD} />
      <Animator clip="strafe" blends={BLENDS} blend={[left, forward]} />
    </>
  ),
}

/** `Hit` is made to be `additive`. */
export const Layer: StoryObj<{ clip: string; layer: string; weight: number; additive: boolean }> = {
  args: { clip: 'Run', layer: 'Attack', weight: 1, additive: false },
  argTypes: { clip: choice, layer: choice, weight: range(0, 1) },
  render: ({ clip, layer, ...mix }) => (
    <>
      <MeshRenderer {...HERO} />
      <Animator clip={clip} />
      <Part name="spine">
        <Animator clip={layer} {...mix} />
      </Part>
    </>
  ),
}

const FOOTSTEPS = { Walk: { left: 0, right: 0.4 } }
const TAG = { padding: '3px 10px', borderRadius: 12, background: '#fff', color: '#1a1e2a', font: '600 14px system-ui' }

function Marcher({ speed }: { readonly speed: number }): ReactNode {
  const [foot, setFoot] = useState('left')
  return (
    <>
      <MeshRenderer {...GUARD} />
      <Animator clip="Walk" speed={speed} events={FOOTSTEPS} onEvent={({ name }) => setFoot(name)} />
      <Label offset={[foot === 'left' ? 0.6 : -0.6, 0.2, 0]}>
        <span style={TAG}>{foot}</span>
      </Label>
    </>
  )
}

export const Events: StoryObj<{ speed: number }> = {
  args: { speed: 0.7 },
  argTypes: { speed: range(-2, 2) },
  render: ({ speed }) => <Marcher speed={speed} />,
}

export const Morphs: StoryObj<{ smile: number; blink: number }> = {
  args: { smile: 1, blink: 0 },
  argTypes: { smile: range(0, 1), blink: range(0, 1) },
  parameters: { game: { camera: { position: [0.3, 1.45, 1.45], center: [0, 1.35, 0] } } },
  render: ({ smile, blink }) => (
    <>
      <MeshRenderer {...HERO} morphs={{ smile, blink }} />
      <Animator clip="Idle" />
    </>
  ),
}

const CROWD_CLIPS = ['Cheer', 'Run', 'Attack', 'Walk', 'Idle']

/** However many there are, each of the two models is one batch. */
export const Crowd: StoryObj<{ side: number }> = {
  args: { side: 4 },
  argTypes: { side: { control: { type: 'range', min: 1, max: 40 } } },
  parameters: { game: { camera: { position: [2, 3.5, 7], center: [0, 0.6, 0] } } },
  render: ({ side }) => (
    <>
      {Array.from({ length: side * side }, (_, n) => (
        <Entity key={n}>
          <Transform position={[((n % side) - (side - 1) / 2) * 1.4, 0, 2 - Math.floor(n / side) * 1.4]} />
          <MeshRenderer {...(n % 3 === 0 ? HERO : GUARD)} />
          <Animator clip={CROWD_CLIPS[n % CROWD_CLIPS.length]} time={(n * 0.137) % 0.6} />
        </Entity>
      ))}
    </>
  ),
}
