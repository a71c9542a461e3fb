/**
 * How a save differed from the game that opened it, as lines to log. All are empty where the game is unchanged. An entity
 * from JSX is given by its path, as in `/level/door Health.points`. The lists are complete once `world.ready()` resolves.
 */
export interface RestoreReport {
  /** The entities, components and groups that the save lacked. They start as the game declares them. */
  readonly added: readonly string[]
  /** Those that the game no longer declares. They are gone. */
  readonly dropped: readonly string[]
  /** The fields, names and parents that follow the game, since play had left them alone. */
  readonly changed: readonly string[]
  /** The fields that keep what play wrote although the game changed them, and the state whose definition is unknown. */
  readonly kept: readonly string[]
  /** The added entities that may be saved ones which moved or changed, with nothing to tell by. Giving them an `id` or a `name` settles it. */
  readonly ambiguous: readonly string[]
}
