/** A margin, in ticks, for comparing times: sums of frame or tick lengths fall a hair short of whole ticks. */
export const TICK_TOLERANCE = 1e-6
