import { PUBLIC_TAGS } from './built-ins.js'

/** The identifiers that the written module may use already. */
const TAKEN = ['Entity', 'Math', 'Infinity', 'NaN', 'Object', 'React', 'useRef']

/** Gives each thing in a module a name of its own, as near as possible to the one that it has. */
export class Identifiers {
  readonly #taken = new Set([...TAKEN, ...PUBLIC_TAGS])

  /** `my-game/health bar` gives `HealthBar`. */
  forComponent(name: string, fallback: string): string {
    const joined = pascalCase(name.split(/[./:]/).findLast((part) => /[a-z]/i.test(part)) ?? '')
    return this.#unique(/^[A-Z]/.test(joined) ? joined : fallback + joined)
  }

  /** `front door` gives `frontDoorRef`. */
  forRef(name: string): string {
    const joined = pascalCase(name)
    return this.#unique(`${/^[A-Z]/.test(joined) ? joined[0].toLowerCase() + joined.slice(1) : `entity${joined}`}Ref`)
  }

  #unique(wanted: string): string {
    let name = wanted
    for (let count = 2; this.#taken.has(name); count++) name = wanted + count
    this.#taken.add(name)
    return name
  }
}

function pascalCase(text: string): string {
  const words =
    text
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .match(/[a-z\d]+/gi) ?? []
  return words.map((word) => word[0].toUpperCase() + word.slice(1)).join('')
}
