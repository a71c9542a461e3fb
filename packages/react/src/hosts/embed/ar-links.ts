// The links that hand a model to a phone's own AR viewer: Google's Scene Viewer on Android, and Apple's Quick Look.

import type { EmbedOptions } from './embed-options.js'

/** Where an Android browser goes, on the same page, if the phone has no Scene Viewer. */
export const NO_AR_HASH = '#playset-no-ar'

export interface ArLink {
  readonly mode: 'scene-viewer' | 'quick-look'
  readonly href: string
}

/** What the links depend on besides an embed's options. */
export interface ArContext {
  /** The URL of the model. */
  readonly src: string | undefined
  readonly pageUrl: string
  /** What relative URLs start from. */
  readonly baseUrl: string
  /** The viewer that this device has, if any. */
  readonly viewer: ArLink['mode'] | undefined
}

export function viewerOf(document: Document): ArContext['viewer'] {
  const { userAgent } = navigator
  if (/android/i.test(userAgent)) return /firefox|oculusbrowser/i.test(userAgent) ? undefined : 'scene-viewer'
  // Other browsers on iOS open such links too, though they do not say so.
  if (/(CriOS|EdgiOS|FxiOS)\//.test(userAgent)) return 'quick-look'
  try {
    return document.createElement('a').relList.supports('ar') ? 'quick-look' : undefined
  } catch {
    return undefined
  }
}

/** `undefined` where AR is not asked for, or this device has no viewer that could open the model. */
export function arLink(options: EmbedOptions, context: ArContext): ArLink | undefined {
  const { viewer: mode } = context
  if (!options.ar || !mode) return undefined
  // Giving a file for Apple's viewer is asking for that viewer.
  const isAllowed = mode === 'quick-look' || (options.arModes?.split(/\s+/).includes(mode) ?? true)
  if (!isAllowed) return undefined
  const href = mode === 'quick-look' ? quickLookUrl(options, context) : sceneViewerUrl(options, context)
  return href === undefined ? undefined : { mode, href }
}

/** Another app has to fetch the file, so a `blob:` or `data:` URL is of no use. Any other scheme could run code. */
function webUrl(url: string | null | undefined, base: string): URL | undefined {
  try {
    const parsed = url ? new URL(url, base) : undefined
    return parsed && /^https?:$/.test(parsed.protocol) ? parsed : undefined
  } catch {
    return undefined
  }
}

function quickLookUrl({ iosSrc, arScale }: EmbedOptions, { baseUrl }: ArContext): string | undefined {
  const url = webUrl(iosSrc, baseUrl)
  if (url && arScale === 'fixed') url.hash += `${url.hash ? '&' : ''}allowsContentScaling=0`
  return url?.href
}

function sceneViewerUrl({ alt, arScale, arPlacement }: EmbedOptions, context: ArContext): string | undefined {
  const file = webUrl(context.src, context.baseUrl)
  if (!file || /\.(obj|md2)$/i.test(file.pathname)) return undefined
  file.hash = ''
  const given = file.searchParams
  const values = {
    file: file.href,
    mode: 'ar_preferred',
    title: given.get('title') ?? alt,
    link: webUrl(given.get('link'), context.baseUrl)?.href,
    sound: webUrl(given.get('sound'), context.baseUrl)?.href,
    disable_occlusion: given.get('disable_occlusion') ?? 'true',
    resizable: arScale === 'fixed' ? 'false' : undefined,
    enable_vertical_placement: arPlacement === 'wall' ? 'true' : undefined,
  }
  const query = Object.entries(values).flatMap(([name, value]) => (value ? [`${name}=${encode(value)}`] : []))
  const intent = [
    'scheme=https',
    'package=com.google.android.googlequicksearchbox',
    'action=android.intent.action.VIEW',
    `S.browser_fallback_url=${encode(context.pageUrl.split('#')[0] + NO_AR_HASH)}`,
  ]
  return `intent://arvr.google.com/scene-viewer/1.2?${query.join('&')}#Intent;${intent.join(';')};end;`
}

/** `encodeURIComponent` throws on half of a surrogate pair, as a text that was cut short may have. */
function encode(text: string): string {
  return encodeURIComponent(text.replace(/\p{Surrogate}/gu, '\ufffd'))
}
