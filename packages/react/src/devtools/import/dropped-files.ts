import { PlaysetError } from '#core'

/** Files by path. One from a folder has the folder's name in front, as in `knight/textures/armor.png`. */
export type FilesByPath = ReadonlyMap<string, File>

/** This limit stops the listing of a huge folder that was dropped by mistake. */
const MAX_ENTRIES = 20_000

/** Call it within the drop event: the browser empties `items` afterwards. */
export async function droppedFiles({ items }: DataTransfer): Promise<FilesByPath> {
  const files = new Map<string, File>()
  const entries: FileSystemEntry[] = []
  for (const item of Array.from(items)) {
    const entry = item.webkitGetAsEntry()
    const file = item.getAsFile()
    if (entry?.isDirectory) entries.push(entry)
    else if (file) files.set(file.name, file)
  }
  for (const entry of entries) {
    if (entries.length > MAX_ENTRIES) {
      throw new PlaysetError('IMPORT_FAILED', `${entries[0].name} holds over 20,000 files. Drop less at once.`)
    }
    if (entry.isDirectory) entries.push(...(await childrenOf(entry as FileSystemDirectoryEntry)))
    else files.set(entry.fullPath.slice(1), await fileOf(entry as FileSystemFileEntry))
  }
  return files
}

export const pickedFiles = (list: FileList | null): FilesByPath =>
  new Map(Array.from(list ?? [], (file) => [file.webkitRelativePath || file.name, file]))

const fileOf = (entry: FileSystemFileEntry): Promise<File> =>
  new Promise((resolve, reject) => entry.file(resolve, reject))

/** Lists a folder's entries, which the browser gives in batches. */
async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader()
  const children: FileSystemEntry[] = []
  while (children.length <= MAX_ENTRIES) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (batch.length === 0) break
    children.push(...batch)
  }
  return children
}
