import {
  Animator,
  color,
  defineComponent,
  IMAGE_EXTENSIONS,
  object,
  withClips,
  type Component,
  type NoFields,
  type Vec3,
} from '../../engine.js'
import { md2Asset } from './md2-asset.js'
import { md2ClipSet, type Md2Clips } from './md2-clips.js'

const schema = {
  /** The URL of the MD2 file. No tick runs while it loads. Changing it keeps the clip's name and time. */
  src: '',
  /**
   * A PCX, PNG, JPEG, BMP or TGA image. When it changes, the old one shows until the new one has loaded. By default,
   * the first skin that the model lists is looked for beside it by its base name, also in lower case and with the other
   * image extensions. If there is none, the model is grey and one warning is logged.
   */
  skin: '',
  /** An MD2 file that follows the body's frames, and is hidden in those that it lacks. */
  weapon: '',
  /** Like `skin`, for the weapon. */
  weaponSkin: '',
  /** Multiplies the colours of body and weapon. */
  tint: /* @__PURE__ */ color(),
  /**
   * World units per file unit. The default makes a Quake player, at 56, stand 1.8 tall. To mirror, use the `Transform`.
   */
  scale: 1.8 / 56,
  /** The point of the model, in file units with Y up, that sits on the entity. Default: the ground under its first frame. */
  origin: /* @__PURE__ */ object<readonly [x: number, y: number, z: number] | Readonly<Vec3> | null>(null),
  /** Further clips by name, or other ranges and rates for the model's own. */
  clips: /* @__PURE__ */ object<Md2Clips>({}),
  /** `false` hides body and weapon, but not the entity's children. Its clips play on. */
  visible: true,
}

const hints = {
  src: { url: ['md2'] },
  skin: { url: IMAGE_EXTENSIONS },
  weapon: { url: ['md2'] },
  weaponSkin: { url: IMAGE_EXTENSIONS },
  scale: { min: 0, max: 0.2, step: 0.001 },
}

/** A Quake 2 model, played by its `Animator`. All characters with one model and skin are one draw call. */
export const Md2Character: Component<typeof schema, NoFields> = /* @__PURE__ */ withClips(
  /* @__PURE__ */ defineComponent('playset/Md2Character', schema, { requires: [Animator], hints }),
  {
    asset: md2Asset,
    reloadOn: ['clips'],
    clipsOf: ({ file, values, report }) => md2ClipSet(file, values.clips, report),
  },
)
