export type { Destination } from '#core'
export { NavAgent } from '../nav/nav-agent.js'
