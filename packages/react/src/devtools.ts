export const Inspector = (): null => null
