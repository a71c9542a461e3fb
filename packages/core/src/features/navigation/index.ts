// Pathfinding and crowds on the collision plane, round the static 2D colliders that `getColliders` gives.
//
// For each size of agent, the obstacles are grown by that size into `Walls`, so that an agent counts as a point.
// Shortest paths run over a visibility graph of the walls' corners, which is divided into sectors in a large level.
// Agents with one goal share a `DistanceField`. In each tick, `AgentGroup` reads the agents, plans a step for each,
// lets `Crowd` keep them apart, and moves them. All that is kept between ticks is a cache, so there is nothing to save.
//
// A restore keeps the maps of the level, and works out again only the surroundings of the walls that differ.

export { NavAgent } from './nav-agent.js'
