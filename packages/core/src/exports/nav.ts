export { NavAgent, type Destination } from '../nav/nav-agent.js'
