/** What a context holds, in bytes. Colour images are apart, because every contender needs the same ones. */
export interface GpuMemory {
  readonly images: number
  readonly other: number
}

/** Counts the buffers and textures that a context allocates from now on, less those that it frees. */
export function watchGpuMemory(gl: WebGL2RenderingContext): () => GpuMemory {
  const texelBytes = new Map<number, number>([
    [gl.SRGB8_ALPHA8, 4],
    [gl.RGBA8, 4],
    [gl.RG16F, 4],
    [gl.RGBA16UI, 8],
    [gl.RGBA32F, 16],
  ])
  const bindings = new Map<number, number>([
    [gl.ARRAY_BUFFER, gl.ARRAY_BUFFER_BINDING],
    [gl.ELEMENT_ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER_BINDING],
    [gl.TEXTURE_2D, gl.TEXTURE_BINDING_2D],
    [gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BINDING_2D_ARRAY],
  ])
  const held = new Map<unknown, { kind: keyof GpuMemory; bytes: number }>()

  function hold(target: number, kind: keyof GpuMemory, bytes: number): void {
    if (!bindings.has(target) || Number.isNaN(bytes)) refuse()
    held.set(gl.getParameter(bindings.get(target)!), { kind, bytes })
  }

  function holdTexture(
    target: number,
    levels: number,
    format: number,
    width: number,
    height: number,
    layers = 1,
  ): void {
    let texels = 0
    for (let level = 0; level < levels; level++) texels += (width >> level || 1) * (height >> level || 1) * layers
    hold(target, format === gl.SRGB8_ALPHA8 ? 'images' : 'other', texels * (texelBytes.get(format) ?? NaN))
  }

  const watchers: Record<string, (...values: never[]) => unknown> = {
    bufferData: (target: number, data: ArrayBufferView | number) =>
      hold(target, 'other', typeof data === 'number' ? data : data.byteLength),
    texStorage2D: holdTexture,
    texStorage3D: holdTexture,
    texImage2D: refuse,
    texImage3D: refuse,
    deleteBuffer: (buffer: WebGLBuffer) => held.delete(buffer),
    deleteTexture: (texture: WebGLTexture) => held.delete(texture),
  }
  const calls = gl as unknown as typeof watchers
  for (const [name, watch] of Object.entries(watchers)) {
    const call = calls[name].bind(gl)
    calls[name] = (...values) => {
      watch(...values)
      return call(...values)
    }
  }

  return () => {
    const totals = { images: 0, other: 0 }
    for (const { kind, bytes } of held.values()) totals[kind] += bytes
    return totals
  }
}

/** Better no figure than one that leaves something out. */
function refuse(): never {
  throw new Error('The context allocated memory in a way that watchGpuMemory does not count. Add it there.')
}
