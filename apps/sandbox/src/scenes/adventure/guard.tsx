import {
  Animator,
  CharacterBody,
  Collider,
  Label,
  LookAt,
  Material,
  MeshRenderer,
  NavAgent,
  Part,
  Transform,
  useComponent,
  useEntity,
  type ModelNode,
} from 'playset'
import type { ReactNode } from 'react'
import { BLENDS, SWORD_EVENTS } from './clips.js'
import { MODELS } from './files.js'
import { Hearts } from './hearts.js'
import { Guard, Health } from './state.js'
import { strikeHero } from './sword.js'

/** The node's custom properties in the level are the fields of his `Guard`. */
export function Sentry({ node }: { readonly node: ModelNode }): ReactNode {
  const self = useEntity()
  const isFallen = useComponent(self, Guard, ({ doing }) => doing === 'fallen')
  const isWounded = useComponent(self, Health, ({ left, max }) => left < max)
  const isCaptain = node.extras.isCaptain === true
  const hearts = isCaptain ? 5 : 2
  return (
    <>
      <Transform scale={isCaptain ? 1.25 : 1} />
      <Guard {...node.extras} />
      <Health left={hearts} max={hearts} />
      <MeshRenderer src={MODELS.guard} clips={[MODELS.hero]} />
      <Material color={isCaptain ? '#ffb090' : 'white'} emissive="#ffffff" emissiveIntensity={0} />
      <Animator clip="move" blends={BLENDS} />

      {!isFallen && <NavAgent speed={0} stopDistance={1.3} turnSpeed={9} blockedBy={['level', 'doors']} />}
      <CharacterBody blockedBy={['level', 'doors', 'props', 'hero']} />
      <Collider shape="capsule" radius={0.35} height={1.7} offset={[0, 0.85, 0]} layer="guards" />

      <Part name="spine">
        <Animator loop={false} events={SWORD_EVENTS} onEvent={strikeHero} />
      </Part>
      <Part name="chest">
        <Animator loop={false} additive />
      </Part>
      <Part name="head">
        <LookAt target="hero" offset={[0, 1.3, 0]} weight={isFallen ? 0 : 1} />
      </Part>
      {isWounded && !isFallen && (
        <Label offset={[0, 2.1, 0]}>
          <Hearts of={self} label="Guard's health" />
        </Label>
      )}
    </>
  )
}
