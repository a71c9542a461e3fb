import { useState, type ReactNode } from 'react'

interface SectionProps {
  readonly title: string
  /** Shown beside the title, also while closed. */
  readonly note?: string | undefined
  readonly startsClosed?: boolean
  /** A button at the end of the title. */
  readonly action?: ReactNode
  readonly children: ReactNode
}

/** A part of the panel that folds. While closed it costs nothing. */
export function Section({ title, note, startsClosed = false, action, children }: SectionProps): ReactNode {
  const [isOpen, setOpen] = useState(!startsClosed)
  return (
    <section aria-label={title}>
      <button type="button" className="pi-title" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <i className="pi-arrow" />
        <b>{title}</b>
        <small>{note}</small>
      </button>
      {action}
      {isOpen && children}
    </section>
  )
}
