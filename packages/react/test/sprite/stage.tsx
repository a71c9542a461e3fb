import { Camera2D, Entity, Sprite, Transform, type TagProps } from 'playset'
import type { ReactNode } from 'react'
import { readFrom } from '../support/files.js'
import { mountGame } from '../support/mount.js'
import type { Picture } from '../support/picture.js'
import { letterOf } from './art.js'

type Files = Record<string, string | Uint8Array>
export type Props = TagProps<typeof Sprite.schema> & { at?: number[]; name?: string; children?: ReactNode }

export const It = ({ at = [0, 0, 0], name, children, ...props }: Props) => (
  <Entity name={name}>
    <Transform position={at} />
    <Sprite {...props} />
    {children}
  </Entity>
)

export const flat = (scene: ReactNode, height = 4) => (
  <>
    <Entity>
      <Camera2D height={height} />
    </Entity>
    {scene}
  </>
)

export async function show(scene: ReactNode, files: Files) {
  const game = await mountGame(scene, { read: readFrom(files).read })
  await game.world.ready()
  return { ...game, picture: await game.loaded() }
}

/** The view as four rows of four letters. */
export const letters = (picture: Picture) =>
  [8, 24, 40, 56].map((y) => [8, 24, 40, 56].map((x) => letterOf(picture.at(x, y))).join('')).join(' ')
