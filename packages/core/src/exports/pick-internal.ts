export { Picks, type Pick, type PickNotice } from '../pick/picks.js'
