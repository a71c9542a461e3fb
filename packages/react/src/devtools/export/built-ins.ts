// What the exporter knows of Playset's own components.

export const BUILT_IN_PREFIX = 'playset/'

/** The tags that `playset` exports. Its other components are bookkeeping, and are not written. */
export const PUBLIC_TAGS: readonly string[] = [
  'AmbientLight',
  'Animator',
  'Area',
  'Camera',
  'Camera2D',
  'CharacterBody',
  'Clickable',
  'Collider',
  'DirectionalLight',
  'Fog',
  'FollowCamera',
  'FreeCamera',
  'KinematicBody',
  'Lifetime',
  'Material',
  'Md2Character',
  'MeshRenderer',
  'NavAgent',
  'OrbitCamera',
  'Part',
  'Particles',
  'PointLight',
  'Presentation',
  'RigidBody',
  'Skybox',
  'Sound',
  'SpotLight',
  'Sprite',
  'StaticBody',
  'TileMap',
  'Transform',
]

/** Fields that Playset writes as the game runs. Each is written only as its tag gave it, if it did. */
export const RUN_TIME_FIELDS: ReadonlyMap<string, readonly string[]> = /* @__PURE__ */ new Map([
  ['playset/Animator', ['time', 'duration', 'finished']],
  ['playset/Sound', ['finished', 'timed']],
  ['playset/NavAgent', ['knockback', 'velocity', 'arrived', 'reachable', 'remainingDistance']],
  ['playset/RigidBody', ['velocity', 'angularVelocity', 'pendingTorque', 'pendingImpulse']],
  [
    'playset/CharacterBody',
    [
      'velocity',
      'dropThrough',
      'onFloor',
      'onWall',
      'onCeiling',
      'floor',
      'floorNormal',
      'wallNormal',
      'ceilingNormal',
    ],
  ],
])
