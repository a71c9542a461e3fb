import type { Tick } from 'playset'
import { Fury } from '../state.js'

export function calmFury({ world, dt }: Tick): void {
  world.query(Fury).each((entity, fury) => {
    fury.seconds -= dt
    if (fury.seconds <= 0) world.remove(entity, Fury)
  })
}
