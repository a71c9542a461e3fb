// Makes the rigged characters, in memory. They are about 1.7 m tall, face +Z and stand on y = 0.
//
// The hero's file has the clips, and the guard borrows them. A foot that is down stands still at 1.25 m/s in Walk,
// WalkBack, StrafeLeft and StrafeRight, and at 4 m/s in Run. Only Roll travels.
import { guard, hero } from './characters.mjs'
import { CLIPS } from './clips.mjs'
import { writeGlb } from './glb.mjs'

/** @returns {Map<string, Buffer>} by path inside `assets/rigged` */
export function makeFiles() {
  return new Map([
    ['hero.glb', writeGlb(hero(), CLIPS)],
    ['guard.glb', writeGlb(guard())],
  ])
}
