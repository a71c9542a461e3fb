import { isEntityHolder } from '../ecs/field-values.js'
import { PlaysetError } from '../errors/playset-error.js'

/** Development only. Throws, with the way to an entity, where one is wanted and a name, a ref or nothing is given. */
export function refuseTarget(given: unknown): void {
  const refuse = (what: string, fix: string): never => {
    throw new PlaysetError('DEAD_ENTITY', `Expected an entity, not ${what}. ${fix}`)
  }
  if (typeof given === 'string') refuse(`the name "${given}"`, `Give world.find("${given}").`)
  if (isEntityHolder(given)) refuse('a ref', 'Give its "current".')
  if (given == null) refuse(String(given), 'If it comes from world.find or a ref, that entity is not there.')
}
