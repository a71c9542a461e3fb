import { Animator, Collider, FootIk, Game, LookAt, Part, TwoBoneIk } from 'playset'
import type { ReactNode } from 'react'
import { GUARD, HERO } from '../../apps/sandbox/stories/rigged.js'
import { Daylight, Eye, Ground, Thing } from './set.js'

const BALL = [0.95, 1.4, 0.42] as const

/** From the left: a run, the same run with a layer, a guard who looks and reaches, feet on a step, and a smile. */
export const Animation = (): ReactNode => (
  <Game shadows>
    <Eye height={1.9} distance={5.6} lookAt={0.95} />
    <Daylight />
    <Ground>
      <Collider />
    </Ground>
    <Thing {...HERO} position={[-2.7, 0, 0]} rotation={[0, 1.2, 0]}>
      <Animator clip="Run" time={0.24} speed={0} />
    </Thing>
    <Thing {...HERO} position={[-1.15, 0, 0]} rotation={[0, 1, 0]}>
      <Animator clip="Run" time={0.24} speed={0} />
      <Part name="spine">
        <Animator clip="Attack" time={0.22} speed={0} />
      </Part>
    </Thing>
    <Thing {...GUARD} position={[0.4, 0, 0]}>
      <Animator clip="Idle" />
      <Part name="head">
        <LookAt point={BALL} fade={0} />
      </Part>
      <Part name="leftHand">
        <TwoBoneIk point={[0.9, 1.22, 0.36]} fade={0} />
      </Part>
    </Thing>
    <Thing shape="sphere" position={BALL} scale={0.2} color="#ffd166" />
    <Thing position={[2.55, 0.13, 0]} scale={[0.7, 0.26, 0.8]} color="#8d96ab">
      <Collider />
    </Thing>
    <Thing {...HERO} position={[2.2, 0, 0]} rotation={[0, -0.2, 0]} morphs={{ smile: 1 }}>
      <Animator clip="Idle" />
      <Part name="leftFoot">
        <FootIk fade={0} />
      </Part>
      <Part name="rightFoot">
        <FootIk fade={0} />
      </Part>
    </Thing>
  </Game>
)
