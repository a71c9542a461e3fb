import type { Plugin } from 'vite'

const SOURCE = /\/packages\/\w+\/src\/[^?]*\.tsx?$/

/**
 * Lets the browser keep Playset's modules for the length of a run. Each test file imports them into a new frame, and would
 * otherwise ask the server about every one again. In watch mode they can change, so there this does nothing.
 */
export function cachedSources(): Plugin {
  return {
    name: 'cached-sources',
    configureServer({ environments, middlewares }) {
      if (!process.argv.includes('run')) return
      middlewares.use(({ url = '', headers }, response, next) => {
        if (!SOURCE.test(url) || headers['sec-fetch-dest'] !== 'script') return next()
        environments.client.transformRequest(url).then((result) => {
          if (!result) return next()
          response.writeHead(200, { 'content-type': 'text/javascript', 'cache-control': 'max-age=3600, immutable' })
          response.end(result.code)
        }, next)
      })
    },
  }
}
