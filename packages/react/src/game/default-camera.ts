/** What draws a game with no `Camera`: a little above the ground, looking at the origin. */
export const DEFAULT_CAMERA = { fov: 60, near: 0.1, far: 1000, position: [0, 2, 6] as [number, number, number] }
