/** Gives the bytes of a file, or throws if there is none. */
export type Read = (url: string) => Promise<Uint8Array | ArrayBuffer> | Uint8Array | ArrayBuffer
