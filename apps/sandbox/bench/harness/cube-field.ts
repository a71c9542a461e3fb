export type Triple = [number, number, number]

export const CUBE_CAMERA: Triple = [0, 0, 200]

/** Where cube `n` starts: on a grid that 10,000 of them fill. */
export const cubeStart = (n: number): Triple => [(n % 100) * 2 - 99, (Math.floor(n / 100) % 100) * 2 - 99, -(n % 7)]

/** Units per second. */
export const cubeVelocity = (n: number): Triple => [Math.sin(n) / 4, Math.cos(n) / 4, Math.sin(n * 2) / 4]

export const times = <Item>(count: number, make: (n: number) => Item): Item[] =>
  Array.from({ length: count }, (_, n) => make(n))
