/** The name of a component, resource or system without the namespace of the built-in ones. */
export function shortName(name: string): string {
  return name.replace(/^playset\//, '')
}
