// What a glTF character does beyond its clips: looking, reaching, standing on uneven ground and moving by root motion.
//
// `LookAt`, `TwoBoneIk` and `FootIk` each have a system, which looks at the world once a tick and writes what it found into
// the component's own fields, and a pose modifier, which reads only those. So they are saved like any component.

export { FootIk } from './foot-ik.js'
export { LookAt } from './look-at.js'
export { RootMotion } from './root-motion.js'
export { TwoBoneIk } from './two-bone-ik.js'
