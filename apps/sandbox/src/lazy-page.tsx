import { lazy, type ComponentType } from 'react'

/** A scene whose code loads on first use. If that fails it gives the cause, and only a reload makes a browser try again. */
export function lazyPage(load: () => Promise<{ default: ComponentType }>): ComponentType {
  return lazy(() =>
    load().catch((error: Error) => ({
      default: () => (
        <p className="notice" role="alert">
          This scene could not be loaded: {error.message}{' '}
          <button type="button" onClick={() => location.reload()}>
            Retry
          </button>
        </p>
      ),
    })),
  )
}
