// Levels. A `<Scene>` is a `<Scope>`, which ends what is spawned inside it, that first loads a list of files.

export { Scene, type SceneProps, type SceneTransition } from './scene.js'
