/** How far the bytes of one file have come. */
export interface Download {
  received: number
  /** What the server announced, or 0. Compression can make it less than what is received. */
  size: number
  isDone: boolean
}

/** Reads a response to its end, and counts its bytes in `download` as they arrive. */
export function readCounted(response: Response, download: Download): Promise<ArrayBuffer> {
  if (!response.body) return response.arrayBuffer()
  download.size = Number(response.headers.get('content-length')) || 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      download.received += chunk.byteLength
      output.enqueue(chunk)
    },
  })
  return new Response(response.body.pipeThrough(counter)).arrayBuffer()
}
