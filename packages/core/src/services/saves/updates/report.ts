import type { RestoreReport } from '../../../kernel/world/restore-report.js'

export type Finding = keyof RestoreReport

/** Notes one line of a report. */
export type Note = (finding: Finding, line: string) => void

/** A report that is still being written. */
export type OpenReport = Record<Finding, string[]>

export const emptyReport = (): OpenReport => ({ added: [], dropped: [], changed: [], kept: [], ambiguous: [] })
