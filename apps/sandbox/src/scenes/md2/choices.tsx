import type { ReactNode } from 'react'

interface ChoicesProps<Option> {
  readonly legend: string
  readonly options: readonly Option[]
  readonly chosen: Option | undefined
  readonly nameOf: (option: Option) => string
  readonly onChoose: (option: Option) => void
}

/** A row of buttons, of which one is pressed. */
export function Choices<Option>({ legend, options, chosen, nameOf, onChoose }: ChoicesProps<Option>): ReactNode {
  if (options.length === 0) return null
  return (
    <fieldset>
      <legend>{legend}</legend>
      {options.map((option, n) => (
        <button key={n} aria-pressed={option === chosen} onClick={() => onChoose(option)}>
          {nameOf(option)}
        </button>
      ))}
    </fieldset>
  )
}
