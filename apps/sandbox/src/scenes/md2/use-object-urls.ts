import { useEffect, useRef } from 'react'

/** Revokes each object URL once it has left the list, and the rest on unmounting. Other URLs are ignored. */
export function useObjectUrls(urls: readonly string[]): void {
  const held = useRef<readonly string[]>([])
  useEffect(() => {
    for (const url of held.current) if (!urls.includes(url)) URL.revokeObjectURL(url)
    held.current = urls.filter((url) => url.startsWith('blob:'))
  })
  useEffect(() => () => held.current.forEach((url) => URL.revokeObjectURL(url)), [])
}
