declare const process: { env: { NODE_ENV?: string } }

/** False in a production build, and on a page that no bundler has prepared, where `process` does not exist. */
export function isDevelopment(): boolean {
  try {
    return process.env.NODE_ENV !== 'production'
  } catch {
    return false
  }
}
