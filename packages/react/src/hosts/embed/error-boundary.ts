import { Component, type ReactNode } from 'react'

interface Props {
  readonly onThrow: (thrown: unknown) => void
  readonly children: ReactNode
}

/** Keeps a render error from the page round it. */
export class ErrorBoundary extends Component<Props, { hasFailed: boolean }> {
  override state = { hasFailed: false }

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true }
  }

  override componentDidCatch(thrown: unknown): void {
    this.props.onThrow(thrown)
  }

  override render(): ReactNode {
    return this.state.hasFailed ? null : this.props.children
  }
}
