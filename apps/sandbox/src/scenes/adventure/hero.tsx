import {
  Animator,
  CharacterBody,
  Collider,
  Entity,
  FootIk,
  Material,
  MeshRenderer,
  Part,
  playSound,
  RootMotion,
  Transform,
  useComponent,
  type EntityContext,
  type ModelNode,
} from 'playset'
import type { ReactNode } from 'react'
import { BLENDS, STEP_EVENTS, SWORD_EVENTS } from './clips.js'
import { MODELS, SOUNDS } from './files.js'
import { Health, Hero } from './state.js'
import { strikeGuards } from './sword.js'

const GROUND = ['level', 'bridge']

function footstep({ world }: EntityContext): void {
  playSound(world, SOUNDS.step, { volume: 0.07, speed: 0.8 + world.random() * 0.3 })
}

export function Adventurer({ start }: { readonly start: ModelNode }): ReactNode {
  const footing = useComponent('hero', Hero, ({ doing }) => (doing === 'running' ? 1 : 0))
  return (
    <Entity name="hero">
      <Transform position={start.position} rotation={[0, Math.PI, 0]} />
      <Hero />
      <Health left={5} max={5} />
      <MeshRenderer src={MODELS.hero} />
      <Material emissive="#ff3020" emissiveIntensity={0} />
      <Animator clip="move" blends={BLENDS} events={STEP_EVENTS} onEvent={footstep} />
      <RootMotion />
      <CharacterBody blockedBy={[...GROUND, 'ropes', 'doors', 'props', 'cart', 'guards']} />
      <Collider shape="capsule" radius={0.35} height={1.7} offset={[0, 0.85, 0]} layer="hero" />
      <Part name="spine">
        <Animator loop={false} fade={0.08} events={SWORD_EVENTS} onEvent={strikeGuards} />
      </Part>
      <Part name="chest">
        <Animator loop={false} additive />
      </Part>
      <Part name="leftFoot">
        <FootIk mask={GROUND} weight={footing} />
      </Part>
      <Part name="rightFoot">
        <FootIk mask={GROUND} weight={footing} />
      </Part>
    </Entity>
  )
}
