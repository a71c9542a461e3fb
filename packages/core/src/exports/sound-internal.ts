export { playableRate, reportSoundError } from '../sound/played-sounds.js'
export { SoundRuns, type SoundRun } from '../sound/sound-runs.js'
