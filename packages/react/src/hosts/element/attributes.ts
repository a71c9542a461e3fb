import { PlaysetError } from '#core'

/**
 * How an attribute's text becomes a prop. A `'boolean'` is true when present, unless its text is `false`. Whatever the
 * type, an absent attribute leaves the prop out. So does text that is not of the type, for which the element dispatches
 * an `error` event with `INVALID_ATTRIBUTE`.
 */
export type AttributeType = 'string' | 'number' | 'boolean' | 'json'

/** A type, or the words that an attribute may be. */
export type AttributeRule = AttributeType | readonly string[]

/** Attributes that are meant for the element itself, and the prop names that React reserves. */
const NOT_PROPS = /^(class|style|id|slot|part|hidden|tabindex|role|key|ref|children)$|^(data|aria|on)-/

const camelCase = (name: string): string => name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())

export const kebabCase = (name: string): string => name.replace(/(?<!^)[A-Z]/g, '-$&').toLowerCase()

/** The attributes that are props without having been declared, as text. */
export function undeclaredProps(element: HTMLElement, declared: readonly string[]): Record<string, string> {
  const isHandler = (name: string): boolean => name.startsWith('on') && name in element
  return Object.fromEntries(
    Array.from(element.attributes)
      .filter(({ name }) => !declared.includes(name) && !NOT_PROPS.test(name) && !isHandler(name))
      .map(({ name, value }) => [camelCase(name), value]),
  )
}

/** Throws `INVALID_ATTRIBUTE` where the text is not of the type. */
export function parseAttribute(tag: string, name: string, text: string, type: AttributeRule): unknown {
  const invalid = (wanted: string): PlaysetError => {
    const shown = text.length > 40 ? `${text.slice(0, 40)}...` : text
    return new PlaysetError('INVALID_ATTRIBUTE', `<${tag} ${name}="${shown}"> is ignored. Give ${name} ${wanted}.`)
  }
  if (typeof type !== 'string' && !type.includes(text)) throw invalid(`one of ${type.join(', ')}`)
  switch (type) {
    case 'boolean':
      return text.trim().toLowerCase() !== 'false'
    case 'number':
      if (!text.trim() || !Number.isFinite(Number(text))) throw invalid('a number, such as 1.5')
      return Number(text)
    case 'json':
      try {
        return JSON.parse(text)
      } catch {
        throw invalid('JSON, such as [0, 1, 0]')
      }
    default:
      return text
  }
}
