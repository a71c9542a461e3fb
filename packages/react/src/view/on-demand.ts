// The code that few games need. It is one step removed, so that the lists of its chunks are no part of a game's first.

const modules = {
  gamepads: () => import('../input/gamepads.js'),
  models: () => import('../mesh/model-looks.js'),
  pointing: () => import('../pick/start-pointing.js'),
  shadows: () => import('../light/daylight.js'),
}

export type ModuleName = keyof typeof modules
export type CodeOf<Name extends ModuleName> = Awaited<ReturnType<(typeof modules)[Name]>>['default']

export default async function load<Name extends ModuleName>(name: Name): Promise<CodeOf<Name>> {
  return (await modules[name]()).default
}
