// A material variant is loaded and batched as a model of its own, under its file's URL with the name in the fragment.

const MARK = '#playset-variant='

/** What `modelAsset` loads for a `src` and a `variant`. The name is in JSON, with no `#`, so that any text fits. */
export function variantUrl(src: string, variant: string): string {
  return variant === '' ? src : src + MARK + JSON.stringify(variant).replaceAll('#', '\\u0023')
}

/** The reverse of `variantUrl`. */
export function splitVariantUrl(url: string): { readonly src: string; readonly variant: string } {
  const at = url.lastIndexOf(MARK)
  if (at < 0) return { src: url, variant: '' }
  return { src: url.slice(0, at), variant: JSON.parse(url.slice(at + MARK.length)) }
}
