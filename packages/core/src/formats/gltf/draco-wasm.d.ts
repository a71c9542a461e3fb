/** Vite makes a data URL of the file. */
declare module 'draco3d/draco_decoder.wasm?url&inline' {
  const url: string
  export default url
}
