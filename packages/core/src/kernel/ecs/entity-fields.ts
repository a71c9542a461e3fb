import type { Entity } from './entities.js'
import { isEntityHolder } from './field-values.js'
import type { EntityHolder, Field, Rules, Target } from './fields.js'

const isEntityLike = (value: unknown): boolean => typeof value === 'number' || value == null || isEntityHolder(value)
const unwrapEntity = (value: unknown): unknown => (isEntityHolder(value) ? value.current : value) ?? 0

const entityRules: Rules = { expectation: 'an entity', accepts: isEntityLike, convert: unwrapEntity }

const targetRules: Rules = {
  expectation: 'an entity, a ref or a name',
  accepts: (value) => typeof value === 'string' || isEntityLike(value),
  convert: unwrapEntity,
}

/** Another entity, or 0 for none. The number stays when that entity dies, so check `world.isAlive`. */
export function entityRef(): Field<Entity, Entity | EntityHolder | null, Float64Array> {
  return { kind: 'entity', initial: 0, ...entityRules }
}

/** An entity or a name, or 0 for none. `world.resolve` gives the entity that it means now. */
export function target(): Field<Entity | string, Target | null, (Entity | string)[]> {
  return { kind: 'target', initial: 0, ...targetRules }
}
