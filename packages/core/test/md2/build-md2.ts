export interface Md2Plan {
  /** xyz per vertex as `framePositions` gives them: Y up, facing +Z. Exact for whole numbers from -100 to 100. */
  frames: { name: string; positions: ArrayLike<number> }[]
  /** Three vertices per triangle, counter-clockwise seen from the front. */
  triangles: ArrayLike<number>
  /** uv per vertex, with v down. Exact for multiples of 1/256. Default all zero. */
  uvs?: ArrayLike<number>
  /** The uv of each entry of `triangles`, for a model with seams. Default the vertex's own. */
  uvIndices?: ArrayLike<number>
  skins?: string[]
}

const SKIN_SIZE = 256

/** An MD2 file that `parseMd2` reads back as planned. */
export function buildMd2({ frames, triangles, uvs, uvIndices = triangles, skins = [] }: Md2Plan) {
  const vertexCount = frames[0].positions.length / 3
  const uvCount = uvs ? uvs.length / 2 : vertexCount
  const frameSize = 40 + vertexCount * 4
  const uvsAt = 68 + skins.length * 64
  const trianglesAt = uvsAt + uvCount * 4
  const framesAt = trianglesAt + triangles.length * 4
  const end = framesAt + frames.length * frameSize
  const bytes = new Uint8Array(end)
  const view = new DataView(bytes.buffer)
  const writeText = (text: string, at: number, size: number) =>
    bytes.set(new TextEncoder().encode(text).subarray(0, size), at)

  writeText('IDP2', 0, 4)
  const counts = [skins.length, vertexCount, uvCount, triangles.length / 3, 0, frames.length]
  const header = [8, SKIN_SIZE, SKIN_SIZE, frameSize, ...counts, 68, uvsAt, trianglesAt, framesAt, end, end]
  header.forEach((value, field) => view.setInt32(4 + field * 4, value, true))
  skins.forEach((skin, i) => writeText(skin, 68 + i * 64, 64))
  Array.from(uvs ?? []).forEach((value, i) => view.setInt16(uvsAt + i * 2, Math.round(value * SKIN_SIZE), true))
  for (let corner = 0; corner < triangles.length; corner++) {
    const at = trianglesAt + Math.floor(corner / 3) * 12 + (2 - (corner % 3)) * 2
    view.setUint16(at, triangles[corner], true)
    view.setUint16(at + 6, uvIndices[corner], true)
  }
  frames.forEach(({ name, positions }, frame) => {
    const at = framesAt + frame * frameSize
    writeText(name, at + 24, 16)
    for (let stored = 0; stored < 3; stored++) {
      view.setFloat32(at + stored * 4, 1, true)
      view.setFloat32(at + 12 + stored * 4, -100, true)
      for (let vertex = 0; vertex < vertexCount; vertex++) {
        const value = positions[vertex * 3 + ((stored + 2) % 3)]
        if (!(Math.abs(value) <= 100)) throw new RangeError(`${value} in frame ${name} is not from -100 to 100.`)
        bytes[at + 40 + vertex * 4 + stored] = Math.round(value) + 100
      }
    }
  })
  return bytes
}
