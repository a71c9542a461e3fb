// What layout needs to know about characters. The rules for breaking lines are the common ones of Unicode's annex 14.

/** White space, which hangs beyond the end of a wrapped line. */
export const SPACE = 1
/** A line may break on either side of it, as with Chinese, Japanese and emoji. */
export const WIDE = 2
/** No line starts with it. */
const CLOSING = 4
/** No line ends with it. */
const OPENING = 8
const HYPHEN = 16
/** Of a script that has no spaces, where only a dictionary tells the words apart. */
const UNSPACED = 32
const DIGIT = 64
const GLUE = 128

const CLASSES: readonly (readonly [flag: number, pattern: RegExp])[] = [
  [SPACE, /^[ \u1680\u2000-\u2006\u2008-\u200b\u205f\u3000]$/],
  [WIDE, /^[\p{sc=Han}\p{Emoji_Presentation}\u3001-\u312f\u31f0-\u33ff\uff01-\uff9f]|\ufe0f/u],
  [
    CLOSING,
    /^[\p{Pe}\p{Pf}!%,.:;?…‥、。，．：；！？％・ー〜～々ゝゞヽヾぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ｡､ｰๆฯ។៕၊။]/u,
  ],
  [OPENING, /^[\p{Ps}\p{Pi}$£¥＄￥]/u],
  [HYPHEN, /^[-\u2010\u2013\u2014\u0f0b]$/],
  [UNSPACED, /^[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u],
  [DIGIT, /^\p{Nd}/u],
  [GLUE, /^[\u00a0\u2007\u202f\u2060]/],
]

/** The flags of a piece of text, as `canBreakBetween` takes them. */
export function classOf(piece: string): number {
  return CLASSES.reduce((flags, [flag, pattern]) => (pattern.test(piece) ? flags | flag : flags), 0)
}

/** Whether a line may break between two classes. `startsWord` says that a dictionary has a word start there. */
export function canBreakBetween(before: number, after: number, startsWord: boolean): boolean {
  if (after & SPACE || before & OPENING) return false
  if (before & SPACE) return !(after & CLOSING)
  if (after & CLOSING || (before | after) & GLUE) return false
  if (before & HYPHEN) return !(after & (DIGIT | HYPHEN))
  if ((before | after) & WIDE) return true
  return startsWord && ((before | after) & UNSPACED) !== 0
}

const OTHER_THAN_PLAIN =
  /[^\n -~\u00a0-\u00ac\u00ae-\u02ff\u0384-\u0482\u2010-\u2027\u3000-\u3029\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff]/

/** Whether each code unit of a text is a whole character that runs from left to right and keeps its shape. */
export const isPlain = (text: string): boolean => !OTHER_THAN_PLAIN.test(text)

const LETTER = /^[\p{L}\p{M}]/u
/** The last two ranges are Arabic letters whose shapes have been chosen already. */
const STANDS_ALONE =
  /^(?!\u0640)[\p{sc=Common}\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Georgian}\p{sc=Hebrew}\p{sc=Ethiopic}\p{sc=Thai}\p{sc=Lao}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}\p{sc=Hangul}\ufb50-\ufdff\ufe70-\ufefc]/u

/** Whether a letter's shape may depend on its neighbours, as in Arabic and Devanagari. */
export const joins = (grapheme: string): boolean => LETTER.test(grapheme) && !STANDS_ALONE.test(grapheme)

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u

export const hasRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text)
