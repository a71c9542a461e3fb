import goblinRedSkin from '../../../../../assets/characters/goblin/goblin-red.pcx?url'
import goblinSkin from '../../../../../assets/characters/goblin/goblin.pcx?url'
import goblinModel from '../../../../../assets/characters/goblin/tris.md2?url'
import heroineSkin from '../../../../../assets/characters/heroine/heroine.pcx?url'
import heroineModel from '../../../../../assets/characters/heroine/tris.md2?url'
import swordModel from '../../../../../assets/characters/heroine/weapon.md2?url'
import swordSkin from '../../../../../assets/characters/heroine/weapon.pcx?url'

export interface Asset {
  readonly name: string
  readonly url: string
}

export interface Character {
  readonly model: Asset
  readonly skins: readonly Asset[]
  readonly weapon?: Asset | undefined
  readonly weaponSkin?: Asset | undefined
  /** As drawn, in world units. The camera aims near its middle. */
  readonly height: number
  /** Its largest extent as drawn. The camera stands back to suit. */
  readonly size: number
  /** For a model that need not have a Quake player's size or place. */
  readonly fit?: { readonly scale: number; readonly origin: readonly [number, number, number] }
}

export const BUILT_IN: readonly Character[] = [
  {
    model: { name: 'Heroine', url: heroineModel },
    skins: [{ name: 'heroine.pcx', url: heroineSkin }],
    weapon: { name: 'weapon.md2', url: swordModel },
    weaponSkin: { name: 'weapon.pcx', url: swordSkin },
    height: 1.8,
    size: 1.8,
  },
  {
    model: { name: 'Goblin', url: goblinModel },
    skins: [
      { name: 'goblin.pcx', url: goblinSkin },
      { name: 'goblin-red.pcx', url: goblinRedSkin },
    ],
    height: 1.3,
    size: 1.5,
  },
]

export function assetsOf({ model, skins, weapon, weaponSkin }: Character): Asset[] {
  return [model, ...skins, weapon, weaponSkin].filter((asset) => asset !== undefined)
}
