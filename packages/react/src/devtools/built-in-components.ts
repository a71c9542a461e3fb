// This file imports every feature, so the inspector loads it only to edit or to copy a scene.

import type { Component } from '#core'
import { Animator, Clickable, Draggable, Presentation, Transform } from '../bindings/index.js'
import {
  Camera,
  Camera2D,
  FollowCamera,
  FreeCamera,
  OrbitCamera,
  RenderLayer,
  ThirdPersonCamera,
} from '../features/cameras/index.js'
import {
  Area,
  CharacterBody,
  Collider,
  Joint,
  KinematicBody,
  Ragdoll,
  RagdollLimb,
  RigidBody,
  StaticBody,
  Vehicle,
  Wheel,
} from '../features/collision/index.js'
import { Lifetime } from '../features/lifetime/index.js'
import {
  AmbientLight,
  ContactShadow,
  DirectionalLight,
  Lighting2D,
  PointLight,
  SpotLight,
  ToneMapping,
} from '../features/lights/index.js'
import { Material } from '../features/materials/index.js'
import { Md2Character } from '../features/md2/index.js'
import { Lod, MeshRenderer, ModelNodes, Part } from '../features/meshes/index.js'
import { NavAgent, NavLink } from '../features/navigation/index.js'
import { Particles } from '../features/particles/index.js'
import { FootIk, LookAt, RootMotion, TwoBoneIk } from '../features/rigging/index.js'
import { Shape, Trail } from '../features/shapes/index.js'
import { Fog, Skybox } from '../features/sky/index.js'
import { Sound } from '../features/sound/index.js'
import { Sprite } from '../features/sprites/index.js'
import { Text } from '../features/text/index.js'
import { TileMap } from '../features/tile-maps/index.js'
import { Tween } from '../features/tweens/index.js'

/** The components that `playset` exports, as tags that bring their drawers. A test checks that none is missing. */
export const BUILT_IN_COMPONENTS: readonly Component[] = [
  AmbientLight,
  Animator,
  Area,
  Camera,
  Camera2D,
  CharacterBody,
  Clickable,
  Draggable,
  Collider,
  ContactShadow,
  DirectionalLight,
  Fog,
  FollowCamera,
  FootIk,
  FreeCamera,
  Joint,
  KinematicBody,
  Lifetime,
  Lighting2D,
  Lod,
  LookAt,
  Material,
  Md2Character,
  MeshRenderer,
  ModelNodes,
  NavAgent,
  NavLink,
  OrbitCamera,
  ThirdPersonCamera,
  Part,
  Particles,
  PointLight,
  Presentation,
  Ragdoll,
  RagdollLimb,
  RenderLayer,
  RigidBody,
  RootMotion,
  Shape,
  Skybox,
  Sound,
  SpotLight,
  Sprite,
  StaticBody,
  Text,
  TileMap,
  ToneMapping,
  Trail,
  Transform,
  Tween,
  TwoBoneIk,
  Vehicle,
  Wheel,
]
