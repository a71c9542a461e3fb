import { preview } from 'vite'

/**
 * Serves a built folder as a plain static host would: a missing file is a 404, never the index page.
 * Give a `base` such as `/games/demo/` to check that the build works below the root of a site.
 * `headers` go with every response.
 */
export async function serveFolder(
  folder: string,
  base = '/',
  headers: Record<string, string> = {},
): Promise<{ url: string; close: () => Promise<void> }> {
  const server = await preview({
    configFile: false,
    root: folder,
    base,
    appType: 'mpa',
    logLevel: 'silent',
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0, headers },
  })
  return { url: server.resolvedUrls!.local[0], close: () => server.close() }
}
