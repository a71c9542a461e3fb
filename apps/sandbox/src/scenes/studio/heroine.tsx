import { Animator, Entity, Label, Material, Md2Character, MeshRenderer, Particles, Transform } from 'playset'
import { useState, type ReactNode } from 'react'
import skin from '../../../../../assets/characters/heroine/heroine.pcx?url'
import model from '../../../../../assets/characters/heroine/tris.md2?url'
import weapon from '../../../../../assets/characters/heroine/weapon.md2?url'
import weaponSkin from '../../../../../assets/characters/heroine/weapon.pcx?url'

const CLIPS = ['stand', 'run', 'attack']
const SPARKS = ['#ffd27a', '#ff9ec4', '#9fe8ff']

/** On a plinth, with a label. A click on her plays the next clip. */
export function Heroine(): ReactNode {
  const [clicks, setClicks] = useState(0)
  const clip = CLIPS[clicks % CLIPS.length]
  return (
    <>
      <Entity name="plinth">
        <Transform position={[0, 0.1, 1]} scale={[2, 0.2, 2]} />
        <MeshRenderer shape="cylinder" />
        <Material type="standard" color="#8d93b8" roughness={0.4} />
        <Particles
          rate={30}
          spawnSize={[1, 0, 1]}
          speed={[0.3, 0.8]}
          lifetime={[2, 4]}
          size={[0.04, 0.11]}
          colors={SPARKS}
          blending="additive"
          fadeIn={0.2}
        />
      </Entity>
      <Entity name="heroine" onClick={() => setClicks((count) => count + 1)}>
        <Transform position={[0, 0.2, 1]} />
        <Md2Character src={model} skin={skin} weapon={weapon} weaponSkin={weaponSkin} />
        <Animator clip={clip} />
        <Label offset={[0, 2.05, 0]}>
          <span className="studio-label">{clicks === 0 ? 'Turn Edit off, and click me' : clip}</span>
        </Label>
      </Entity>
    </>
  )
}
