export { Claims as ClaimTable } from '../assets/claims.js'
