// Parts of the paths of dropped files. Unlike in a URL, `?` and `#` are ordinary characters here.

export const nameOf = (path: string): string => path.split(/[\\/]/).pop()!

export const stemOf = (path: string): string => nameOf(path).replace(/\.[^.]*$/, '')

/** With its final slash, or '' at the top. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1)

/** The same for names that differ in letter case, or in how their accents are stored. */
export const folded = (text: string): string => text.normalize().toLowerCase()

export const isMd2 = (path: string): boolean => /\.md2$/i.test(path)

export const isModel = (path: string): boolean => /\.(glb|gltf|obj|md2)$/i.test(path)

export const isImage = (path: string): boolean => /\.(png|jpe?g|webp|avif|gif|bmp|tga|pcx)$/i.test(path)

/** What an operating system or an archiver leaves beside real files. */
export const isLitter = (path: string): boolean => /(^|\/)(\._|__MACOSX\/|\.git\/|\.DS_Store$)/.test(path)
