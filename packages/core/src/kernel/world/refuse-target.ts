import { isEntityHolder } from '../ecs/field-values.js'
import { PlaysetError } from '../../base/errors/playset-error.js'

/** Throws, and says how to get the entity, where a name, a ref or nothing was given in place of one. */
export function refuseTarget(given: unknown): void {
  const refuse = (what: string, fix: string): never => {
    throw new PlaysetError('DEAD_ENTITY', `Expected an entity, not ${what}. ${fix}`)
  }
  if (typeof given === 'string') refuse(`the name "${given}"`, `Give world.find("${given}").`)
  if (isEntityHolder(given)) refuse('a ref', 'Give its "current".')
  if (given == null) refuse(String(given), 'If it comes from world.find or a ref, that entity is not there.')
}
