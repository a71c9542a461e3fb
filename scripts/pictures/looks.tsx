import {
  AmbientLight,
  Animator,
  DirectionalLight,
  Entity,
  Fog,
  Game,
  Material,
  Md2Character,
  Part,
  Particles,
  PointLight,
  Skybox,
  SpotLight,
  Transform,
} from 'playset'
import type { ComponentProps, ReactNode } from 'react'
import { GOBLIN_FILES, HEROINE_FILES, TEXTURES } from '../../apps/sandbox/src/scenes/arena/files.js'
import robot from '../../apps/sandbox/stories/robot.gltf?url&no-inline'
import { Daylight, Eye, Ground, scatter, Thing } from './set.js'

export const Materials = (): ReactNode => (
  <Game shadows>
    <Eye height={1.7} distance={4.8} lookAt={0.5} />
    <Daylight />
    <Ground />
    <Thing shape="sphere" position={[-2.6, 0.5, 0]} color="#ff5a3c" />
    <Thing shape="sphere" position={[-1.35, 0.5, 0]}>
      <Material type="standard" color="#ffc94d" metalness={1} roughness={0.25} />
    </Thing>
    <Thing position={[0, 0.5, 0]} rotation={[0, 0.6, 0]}>
      <Material map={TEXTURES.bricks} smooth={false} />
    </Thing>
    <Thing shape="sphere" position={[1.35, 0.5, 0]}>
      <Material color="#7fd8ff" emissive="#12405c" opacity={0.55} />
    </Thing>
    <Thing shape="torus" position={[2.6, 0.5, 0]}>
      <Material color="#2ee6a5" emissive="#0fae72" />
    </Thing>
  </Game>
)

const Bulb = ({ x, color }: { x: number; color: string }): ReactNode => (
  <Thing shape="sphere" position={[x, 1.7, 0.9]} scale={0.16}>
    <Material type="unlit" color={color} castShadow={false} />
    <PointLight color={color} intensity={1.2} distance={7} castShadow />
  </Thing>
)

export const Lights = (): ReactNode => (
  <Game shadows style={{ background: '#10131c' }}>
    <Eye height={3.6} distance={7.2} lookAt={0.7} />
    <Entity>
      <Transform position={[1, 6, 4]} />
      <SpotLight target="heroine" angle={0.2} intensity={3} color="#fff2dd" />
      <AmbientLight intensity={0.12} />
    </Entity>
    <Bulb x={-1.6} color="#ff7a3d" />
    <Bulb x={1.6} color="#4da0ff" />
    <Ground color="#aab0c4" />
    <Entity name="heroine">
      <Md2Character {...HEROINE_FILES} />
    </Entity>
    <Thing position={[-2.7, 0.4, 0.2]} rotation={[0, 0.2, 0]} scale={0.8} />
    <Thing shape="sphere" position={[2.7, 0.5, 0.2]} />
  </Game>
)

export const Sky = (): ReactNode => (
  <Game shadows>
    <Eye height={3.5} distance={22} lookAt={3.8} />
    <Entity>
      <Skybox top="#27407a" horizon="#f7b37a" ground="#f7b37a" lighting={0.9} />
      <Fog near={12} far={100} />
      <DirectionalLight direction={[-0.12, -0.17, 1]} color="#ffd2a0" />
    </Entity>
    <Ground color="#6b9a58" />
    {Array.from({ length: 120 }, (_, n) => {
      const height = 2.6 + scatter(n, 0.618034) * 1.6
      const x = (n % 2 ? 1 : -1) * (2.5 + (scatter(n, 0.7548777) + 0.5) * (9 + n * 0.25))
      return (
        <Thing
          key={n}
          shape="cone"
          position={[x, height / 2, 2 - n * 0.5]}
          scale={[1.4, height, 1.4]}
          color="#2f8f6b"
        />
      )
    })}
  </Game>
)

const Emitter = ({ x, ...particles }: { x: number } & ComponentProps<typeof Particles>): ReactNode => (
  <Entity>
    <Transform position={[x, 0.2, 0]} />
    <Particles {...particles} />
  </Entity>
)

export const Effects = (): ReactNode => (
  <Game style={{ background: 'linear-gradient(#161b2e, #2f3a5c)' }}>
    <Eye height={2} distance={8.5} lookAt={1.5} />
    {[-3, -1, 1, 3].map((x) => (
      <Thing key={x} shape="cylinder" position={[x, 0, 0]} scale={[1.1, 0.15, 1.1]} color="#6b7494" />
    ))}
    <Emitter
      x={-3}
      rate={120}
      lifetime={[0.6, 1.1]}
      spawnRadius={0.22}
      speed={[0.3, 0.8]}
      gravity={[0, 2, 0]}
      size={[0.55, 0.8]}
      endSize={0.15}
      color="#ff9a2e"
      endColor="#e0200a"
      opacity={0.6}
      fadeIn={0.15}
      blending="additive"
    />
    <Emitter
      x={-1}
      rate={20}
      lifetime={[2.5, 4]}
      speed={[0.8, 1.2]}
      spread={0.25}
      drag={0.3}
      size={[0.4, 0.6]}
      endSize={[1.2, 1.6]}
      color="#85858f"
      endColor="#c4c4cc"
      opacity={0.55}
      fadeIn={0.1}
    />
    <Emitter
      x={1}
      rate={160}
      lifetime={[0.4, 1]}
      speed={[3, 7]}
      spread={0.35}
      gravity={[0, -9.8, 0]}
      size={0.06}
      endSize={0.03}
      stretch={0.06}
      color="#fff2b0"
      endColor="#ff5a10"
      endOpacity={0.4}
      blending="additive"
    />
    <Emitter
      x={3}
      rate={90}
      lifetime={1.6}
      speed={[3.5, 5]}
      spread={0.14}
      gravity={[0, -4.5, 0]}
      shape="paper"
      size={0.12}
      spin={[-8, 8]}
      endOpacity={1}
      colors={['#ff4d6d', '#ffd23f', '#3ddc97', '#4cc9f0', '#b388ff']}
    />
  </Game>
)

export const Characters = (): ReactNode => (
  <Game shadows>
    <Eye height={2.1} distance={6.2} lookAt={0.85} />
    <Daylight />
    <Ground color="#f7e7bd" />
    <Entity>
      <Transform position={[0, 0, 0.6]} rotation={[0, 0.3, 0]} />
      <Md2Character {...HEROINE_FILES} />
    </Entity>
    {['run', 'attack', 'cheer', 'pain'].map((clip, n) => (
      <Entity key={clip}>
        <Transform position={[[-2.7, -1.4, 1.4, 2.7][n], 0, -0.4]} rotation={[0, n < 2 ? 0.8 : -0.5, 0]} />
        <Md2Character src={GOBLIN_FILES.src} skin={n % 2 ? GOBLIN_FILES.red : GOBLIN_FILES.green} />
        <Animator clip={clip} />
      </Entity>
    ))}
  </Game>
)

export const Models = (): ReactNode => (
  <Game shadows>
    <Eye height={2} distance={5.8} lookAt={1} />
    <Daylight />
    <Ground />
    <Thing src={robot} position={[-1.8, 0, 0]} rotation={[0, 0.6, 0]} />
    <Thing src={robot} rotation={[0, 0.3, 0]}>
      <Part name="body">
        <Material color="#ff7a59" />
      </Part>
    </Thing>
    <Thing src={robot} position={[1.8, 0, 0]} rotation={[0, -0.7, 0]}>
      <Part name="head">
        <Thing shape="cone" position={[0, 0.43, 0]} scale={0.45} color="#ffd166" />
      </Part>
    </Thing>
  </Game>
)
