// The part of the Basis Universal transcoder's interface that Playset uses. `scripts/build-basis.mjs` writes the module.

/** A KTX2 file in the transcoder's memory, which `close` and then `delete` free. */
export interface Ktx2File {
  isValid(): boolean
  isUASTC(): boolean
  getWidth(): number
  getHeight(): number
  getLevels(): number
  getHasAlpha(): boolean
  startTranscoding(): number
  getImageTranscodedSizeInBytes(level: number, layer: number, face: number, format: number): number
  transcodeImage(
    into: Uint8Array,
    level: number,
    layer: number,
    face: number,
    format: number,
    alphaForOpaqueFormats: number,
    channel0: number,
    channel1: number,
  ): number
  close(): void
  delete(): void
}

export interface Basis {
  readonly KTX2File: new (bytes: Uint8Array) => Ktx2File
  initializeBasis(): void
}

export const wasmBase64: string

export default function createBasis(options: {
  instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void): void
}): Promise<Basis>
