// A file of its own: a bundler puts a module in one chunk, and this one brings the event log along.

import { describe, type EventType } from './definitions.js'
import { EventLog, type BringsLog } from './events.js'
import type { NoFields, Schema } from './schema.js'

/** Defines an event. */
export function defineEvent<S extends Schema = NoFields>(name: string, schema: S = {} as S): EventType<S> {
  const bringsLog: BringsLog = { createLog: (world) => new EventLog(world) }
  return { ...describe('event', name, schema), ...bringsLog }
}
