// Pathfinding and crowds on the collision plane, round the static 2D colliders that `getColliders` gives.
//
// For each size of agent, the obstacles are grown by that size into `Walls`, so that an agent counts as a point.
// Shortest paths run over a visibility graph of the walls' corners, which is divided into sectors in a large level.
// Agents with one goal share a `DistanceField`. In each tick, `AgentGroup` reads the agents, plans a step for each,
// lets `Crowd` keep them apart and `RightOfWay` get them past each other, and moves them. In a large level,
// `FirstSearch` spreads the first mapping over ticks. Its count of those is saved, and all else that is kept is a cache.
//
// A restore keeps the maps of the level, and works out again only the surroundings of the walls that differ.
//
// Among 3D colliders, agents walk on a navigation mesh instead. That is in `3d/`, which loads on first use.

export { NavAgent } from './nav-agent.js'
export { NavLink } from './nav-link.js'
export { findPath, nearestNavPoint, outlineNavMesh, randomNavPoint } from './queries.js'
export type { NavPath, NavQueryOptions, RandomNavPointOptions } from './query-types.js'
