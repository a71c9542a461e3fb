import { Area, Camera2D, Collider, Entity, Joint, RigidBody, Transform } from 'playset'
import type { ReactNode } from 'react'
import * as rules from './rules.js'
import { BALL_START, CYAN, GOLD, Lamp, PINK, PLUNGER_TRAVEL, Pulse, UNLIT } from './rules.js'
import { arc, disc, Flat, mirrored, Neon, stroke, type Points } from './shapes.js'

const VIOLET = '#8b6cff'
const BALL_ONLY = ['ball']

/** From the bottom left, over the arch, and down the outside of the launch lane. */
const RIM: Points = [[-200, -20], ...arc(20, 520, 220, Math.PI, 0, 40), [240, -20]]

// prettier-ignore
const LINES = {
  lane: [[202, -20], [202, 530]],
  gate: [[202, 530], [232, 556]],
  rebound: [[-100, 704], [-75, 655]],
  // The ones below are on the right, and are mirrored for the left.
  guide: [[166, 250], [166, 158], [90, 106]],
  ledge: [[198, 350], [178, 312]],
  sling: [[130, 252], [130, 182], [92, 156]],
} satisfies Record<string, Points>

function Rail({ line, color = VIOLET, oneWay = false }: { line: Points; color?: string; oneWay?: boolean }): ReactNode {
  return (
    <Entity name="rail">
      <Collider shape="polygon" points={stroke(line, 4)} oneWay={oneWay} />
      <Neon outline={(margin) => stroke(line, 4 + margin)} color={color} />
    </Entity>
  )
}

/** A motor drives it against one limit of its hinge or the other. */
function Flipper({ side }: { side: number }): ReactNode {
  // prettier-ignore
  const outline = (margin: number): Points => stroke([[0, 0], [-64 * side, 0]], 10 + margin, 5 + margin)
  return (
    <Entity name={side < 0 ? 'left flipper' : 'right flipper'} onUpdate={(tick) => rules.flip(tick, side)}>
      <Transform position={[82 * side, 94, 1]} />
      <RigidBody mass={20} friction={0.6} />
      <Collider shape="polygon" points={outline(0)} mask={BALL_ONLY} />
      <Joint type="hinge" min={-0.5} max={0.5} motorForce={6e7} />
      <Neon outline={outline} color={CYAN} />
      <Flat points={disc(3.5)} color="#14112e" position={[0, 0, 1]} />
    </Entity>
  )
}

function Slingshot({ side }: { side: number }): ReactNode {
  const corners = mirrored(LINES.sling, side)
  return (
    <Entity name="slingshot">
      <Collider shape="polygon" points={corners} mask={BALL_ONLY} onEnter={rules.sling} />
      <Flat points={corners} color={PINK} opacity={0.3} />
      {corners.map((corner, i) => (
        <Neon key={i} outline={(margin) => stroke([corner, corners[(i + 1) % 3]], 3 + margin * 0.8)} color={PINK} />
      ))}
    </Entity>
  )
}

const Bumper = ({ x, y }: { x: number; y: number }): ReactNode => (
  <Entity name="bumper">
    <Transform position={[x, y, 0]} />
    <Collider shape="circle" radius={24} mask={BALL_ONLY} onEnter={rules.bump} />
    <Entity>
      <Pulse />
      <Neon outline={(margin) => disc(24 + margin)} color={PINK} />
      <Flat points={disc(19)} color="#2a1247" position={[0, 0, 1]} />
      <Flat points={disc(12)} color={GOLD} opacity={0.25} position={[0, 0, 1.2]} />
      <Flat points={disc(7)} color={GOLD} position={[0, 0, 1.4]} />
    </Entity>
  </Entity>
)

/** Turns slowly on a weak motor, and whirls when the ball strikes it. */
function Windmill({ side }: { side: number }): ReactNode {
  // prettier-ignore
  const outline = (margin: number): Points => stroke([[-22, 0], [22, 0]], 4 + margin)
  return (
    <Entity name="windmill">
      <Transform position={[112 * side, 400, 0]} />
      <RigidBody mass={0.5} restitution={0.6} />
      <Collider shape="polygon" points={outline(0)} mask={BALL_ONLY} onEnter={rules.ring} />
      <Joint type="hinge" motorSpeed={2 * side} motorForce={1500} />
      <Neon outline={outline} color={GOLD} />
    </Entity>
  )
}

/** Hangs on a hinge 56 pixels above it. */
const Bell = (): ReactNode => (
  <Entity name="bell">
    <Transform position={[0, 340, 0]} />
    <RigidBody mass={0.8} restitution={0.7} linearDamping={0.4} />
    <Collider shape="circle" radius={13} mask={BALL_ONLY} onEnter={rules.ring} />
    <Joint type="hinge" anchor={[0, 56, 0]} />
    {/* prettier-ignore */}
    <Flat points={stroke([[0, 0], [0, 56]], 1)} color={CYAN} opacity={0.6} />
    <Flat points={disc(3)} color={CYAN} position={[0, 56, 0]} />
    <Neon outline={(margin) => disc(13 + margin)} color={CYAN} />
    <Flat points={disc(8)} color="#12305a" position={[0, 0, 1]} />
  </Entity>
)

// prettier-ignore
const Plunger = (): ReactNode => (
  <Entity name="plunger" onUpdate={rules.plunge}>
    <Transform position={[221, 60, 0]} />
    <RigidBody mass={30} />
    <Collider size={[28, 60]} mask={BALL_ONLY} />
    <Joint type="slider" min={-PLUNGER_TRAVEL} max={0} motorSpeed={100} />
    <Flat points={stroke([[0, 24], [0, -90]], 2)} color="#8d93c8" />
    <Neon outline={(margin) => stroke([[-7, 26], [7, 26]], 4 + margin)} color={GOLD} />
  </Entity>
)

const Ball = (): ReactNode => (
  <Entity name="ball" onUpdate={rules.limitSpeed}>
    <Transform position={BALL_START} />
    <RigidBody restitution={0.3} friction={0.1} swept />
    <Collider shape="circle" radius={10} layer="ball" />
    <Flat points={disc(17)} color="#ffffff" opacity={0.1} />
    <Flat points={disc(10)} color="#c9d6ff" position={[0, 0, 0.2]} />
    <Flat points={disc(7)} color="#ffffff" position={[0, 0, 0.4]} />
  </Entity>
)

const Backdrop = (): ReactNode => (
  <Entity name="backdrop">
    <Transform position={[0, 0, -10]} />
    <Flat points={RIM} color="#14112e" />
    {[190, 150, 110].map((radius, i) => (
      <Flat key={radius} points={disc(radius)} color={VIOLET} opacity={0.035} position={[0, 470, 1 + i]} />
    ))}
    {[170, 200, 230].map((y, i) =>
      // prettier-ignore
      <Flat key={y} points={stroke([[-18, y], [0, y + 14], [18, y]], 3)} color={CYAN} opacity={0.12 + i * 0.1} position={[0, 0, 1]} />,
    )}
  </Entity>
)

export const Table = (): ReactNode => (
  <>
    <Entity name="camera">
      <Transform position={[20, 400, 0]} />
      <Camera2D height={800} />
    </Entity>
    <Backdrop />
    <Rail line={RIM} />
    <Rail line={LINES.lane} />
    <Rail line={LINES.rebound} color={CYAN} />
    <Rail line={LINES.gate} color={GOLD} oneWay />
    {[-1, 1].map((side) => (
      <Entity key={side} name={side < 0 ? 'left' : 'right'}>
        <Rail line={mirrored(LINES.guide, side)} />
        <Rail line={mirrored(LINES.ledge, side)} />
        <Slingshot side={side} />
        <Flipper side={side} />
        <Windmill side={side} />
      </Entity>
    ))}
    {[-75, -25, 25, 75].map((x) =>
      // prettier-ignore
      <Rail key={x} line={[[x, 625], [x, 655]]} color={CYAN} />,
    )}
    {[-50, 0, 50].map((x) => (
      <Entity key={x} name="lamp">
        <Transform position={[x, 640, -3]} />
        <Lamp />
        <Area />
        <Collider shape="circle" radius={8} mask={BALL_ONLY} onEnter={rules.rollOver} />
        <Flat points={disc(8)} color={UNLIT} />
      </Entity>
    ))}
    <Bumper x={-62} y={548} />
    <Bumper x={62} y={548} />
    <Bumper x={0} y={470} />
    <Bell />
    <Plunger />
    <Ball />
    <Entity name="drain">
      <Transform position={[0, -80, 0]} />
      <Area />
      <Collider size={[2000, 60]} mask={BALL_ONLY} onEnter={rules.drain} />
    </Entity>
  </>
)
