import { Animator, Entity, Md2Character, MeshRenderer, Skybox, Sprite, Transform } from 'playset'
import { useState, type ComponentProps, type ReactNode } from 'react'

export type Shape = NonNullable<ComponentProps<typeof MeshRenderer>['shape']>

const PAINTS = ['#e5482f', '#f2b224', '#2f9e5b', '#1f7fd6', '#8a5cd6', '#ec7fa9']

const CHARACTERS = {
  heroine: {
    src: 'assets/characters/heroine/tris.md2',
    skin: 'assets/characters/heroine/heroine.pcx',
    weapon: 'assets/characters/heroine/weapon.md2',
    weaponSkin: 'assets/characters/heroine/weapon.pcx',
  },
  goblin: { src: 'assets/characters/goblin/tris.md2', skin: 'assets/characters/goblin/goblin.pcx' },
  chief: { src: 'assets/characters/goblin/tris.md2', skin: 'assets/characters/goblin/goblin-red.pcx' },
}

/** Takes the next paint when it is clicked. */
export function Block({ shape, paint }: { shape: Shape; paint: number }): ReactNode {
  const [coats, setCoats] = useState(0)
  return (
    <Entity onClick={() => setCoats(coats + 1)}>
      <MeshRenderer shape={shape} color={PAINTS[(paint + coats) % PAINTS.length]} />
    </Entity>
  )
}

/** A pile that narrows to the top. */
export function Stack({ shape, paint }: { shape: Shape; paint: number }): ReactNode {
  return [0, 1, 2, 3].map((level) => (
    <Entity key={level}>
      <Transform
        position={[0, level * 0.3, 0]}
        rotation={[0, level * 0.3, 0]}
        scale={[1.1 - level * 0.24, 0.3, 1.1 - level * 0.24]}
      />
      <MeshRenderer shape={shape} color={PAINTS[(paint + level) % PAINTS.length]} />
    </Entity>
  ))
}

/** Stands still unless it has a `clip`. */
export function Figure({ who, clip }: { who: keyof typeof CHARACTERS; clip?: string }): ReactNode {
  return (
    <Entity>
      <Md2Character {...CHARACTERS[who]} />
      {clip ? <Animator clip={clip} /> : <Animator speed={0} />}
    </Entity>
  )
}

export function CutOut({ sheet, clip }: { sheet: string; clip?: string }): ReactNode {
  return (
    <Entity>
      <Sprite src={`assets/2d/sprites/${sheet}.json`} />
      {clip ? <Animator clip={clip} /> : <Animator speed={0} />}
    </Entity>
  )
}

export function Outdoors({ top, horizon, children }: { top: string; horizon: string; children: ReactNode }): ReactNode {
  return (
    <>
      <Skybox top={top} horizon={horizon} ground={top} lighting={0} />
      {children}
    </>
  )
}
