// Parts of the paths of dropped files. Unlike in a URL, `?` and `#` are ordinary characters here.

export const nameOf = (path: string): string => path.split(/[\\/]/).pop()!

export const stemOf = (path: string): string => nameOf(path).replace(/\.[^.]*$/, '')

/** A path's folder with its final slash, or '' for a file at the top level. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1)

/** Gives the same text for names that differ only in letter case, or in how their accents are encoded. */
export const normalizedName = (text: string): string => text.normalize().toLowerCase()

export const isMd2 = (path: string): boolean => /\.md2$/i.test(path)

export const isModel = (path: string): boolean => /\.(glb|gltf|obj|md2)$/i.test(path)

export const isMap = (path: string): boolean => /\.(ldtk|tmx|tmj)$/i.test(path)

export const isImage = (path: string): boolean => /\.(png|jpe?g|webp|avif|gif|bmp|tga|pcx)$/i.test(path)

/** Whether a file is metadata that an operating system, an archiver or Git has left. */
export const isSystemFile = (path: string): boolean => /(^|\/)(\._|__MACOSX\/|\.git\/|\.DS_Store$)/.test(path)
