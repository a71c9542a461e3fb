declare const process: { env: { NODE_ENV?: string } }

/**
 * False in a production build, and on a page that no bundler has prepared. A bundler cannot see through the
 * call, so a branch that it should drop tests `process.env.NODE_ENV` again, literally.
 */
export function isDevelopment(): boolean {
  try {
    return process.env.NODE_ENV !== 'production'
  } catch {
    return false
  }
}
