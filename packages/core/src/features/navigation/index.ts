export { NavAgent } from './nav-agent.js'
