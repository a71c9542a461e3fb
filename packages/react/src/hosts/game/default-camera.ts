/** The camera of a game with no `Camera`: a little above the ground, looking at the origin. It sees from 0.1 to 1000. */
export const DEFAULT_CAMERA = { fov: 60, position: [0, 2, 6] as [number, number, number] }
