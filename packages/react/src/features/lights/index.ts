// Draws lights and their shadows. Each kind of light has a `LightDrawer`, which lends three.js lights from fixed pools to
// the entities that matter most, so that lights come and go without compiling shaders. Hosts start `daylight.ts` in every
// view, for the default sun and ambient light. Point and spot lights are bundled only where they are imported.
// Sprites and tile maps are lit apart from three.js: `Lighting2D` hands their shaders a table of the same lights.
// The studio and tone mapping are part of each PBR shader, and drawers here only set them, through the view's `Look`.

import * as core from '#core'
import { withDrawer, withOwnEntity } from '../../engine.js'
import { createContactShadowDrawer } from './contact-shadow-drawer.js'
import { createDaylight } from './daylight.js'
import { Lighting2DDrawer } from './lighting-2d-drawer.js'
import { PointLightDrawer, SpotLightDrawer } from './local-lights.js'
import { createToneMappingDrawer } from './tone-mapping-drawer.js'

/**
 * Light from far away, like the sun's. At `intensity` 1, a surface that faces it shows its full colour.
 *
 * The default sun shines until there is a `DirectionalLight` or an `AmbientLight`, on or off. Up to 8 directional
 * lights shine without shadows, and 2 with them. Room is made for one at a time. `PointLight` has the rules that all
 * lights share.
 *
 * With `shadows`:
 *
 * - The shadows cover what the camera sees, with casters that are out of view. Casters that are close together share
 *   one map. In a wider scene, a sharp map covers the near part of the view and a second the rest.
 * - With a perspective camera, they fade out at 25 times its height above the ground, or at 600 times its `near` if
 *   that is more. Raise `near` to see them further from a low camera.
 * - The light is three.js's `SunLight` kind, so a shader of your own finds it in `sunLights`.
 */
export const DirectionalLight = /* @__PURE__ */ withDrawer(core.DirectionalLight, createDaylight)

/**
 * Light that reaches every surface alike. On or off, it replaces the default ambient light of 0.15 and the default sun.
 * Any three.js light in the scene, such as a `<pointLight>`, also switches both defaults off. A `Skybox` does so
 * only with `defaultLights={false}`.
 */
export const AmbientLight = /* @__PURE__ */ withDrawer(core.AmbientLight, createDaylight)

/**
 * Light in all directions from its entity. At `intensity` 1, a surface that faces it 2 units away shows its full
 * colour. It adds to the default lights. Up to 16 point lights shine without shadows, in steps of 4, and 2 with them,
 * in steps of 1.
 *
 * These rules hold for every kind of light:
 *
 * - A light is off while its entity is hidden, or its `intensity` is no finite number. The lights are three.js's own,
 *   so they also light fiber's meshes. They light sprites and tile maps where there is a `Lighting2D`.
 * - three.js compiles its shaders for a number of lights. To keep that number steady, Playset makes room in steps,
 *   leaves unused lights dark and never gives room back. Switching, hiding, spawning and destroying lights compiles
 *   nothing until there are more of a kind than there is room for.
 * - The first step is made when the world first meets the component, and lights that are off take up room too. Room
 *   costs time in every lit pixel, used or not.
 * - Past the limit, the lights that reach into view win, the brightest and nearest to the camera first. A light for
 *   which no shadow map is left shines without a shadow.
 * - A game's `shadows` can be switched while it runs, which compiles shaders. Meshes and characters cast and receive. A
 *   fiber `<mesh>` needs its own `castShadow` and `receiveShadow`, and three.js lights of your own keep their own
 *   shadow settings.
 * - Each light that casts takes one of a material's textures, of which many GPUs allow 16. With all 8 casting, a PBR
 *   material under a sky has 6 left for its maps. On a GPU with only the 15 varyings that WebGL 2 promises, such a
 *   material may need fewer casting lights to compile.
 */
export const PointLight = /* @__PURE__ */ withDrawer(core.PointLight, (view) => new PointLightDrawer(view))

/**
 * A cone of light from its entity: straight down, along `direction` or at a `target`. It adds to the default lights. Up
 * to 8 spot lights shine without shadows, and 4 with them, both in steps of 2. It is as bright as a `PointLight`, which
 * has the rules that all lights share.
 */
export const SpotLight = /* @__PURE__ */ withDrawer(core.SpotLight, (view) => new SpotLightDrawer(view))

/**
 * Has the lights of the world fall on sprites and tile maps, which without it show their files' own colours. Put it on any
 * entity. Where no light reaches, they get the `AmbientLight`, or 0.15 if there is none. The default sun does not count.
 *
 * - A `PointLight` or `SpotLight` gives its full `intensity` where it is, and nothing at its `distance`, which in a game
 *   of pixels is in pixels. At a share `r` of that, it gives `(1 - r²) ** (2 * decay)`. With `distance` 0 it never fades.
 * - Through a `Camera2D` the z of a light does not matter, so it lights every layer alike. Billboards, and pictures that
 *   are seen in perspective or at an angle, are lit by their true distance.
 * - A `DirectionalLight` lights everything evenly, and its `direction` shows on normal maps.
 * - A normal map brightens what faces a light, up to twice, and darkens what faces away. A flat one changes nothing.
 * - Up to 256 lights shine in a camera's picture, and past that those nearest its middle. Each one in view costs time in
 *   every lit pixel. They come and go without compiling a shader, and split no draw call.
 * - Sprites and tiles neither cast nor receive shadows. Text, shapes and particles are not lit.
 */
export const Lighting2D = /* @__PURE__ */ withDrawer(core.Lighting2D, (view) => new Lighting2DDrawer(view))

/**
 * Sets the exposure and the curve of lit PBR surfaces and of an `.hdr` sky. Without it they get `'neutral'` at 1. Sprites,
 * tiles, text, shapes, particles, and unlit and Phong surfaces keep their colours. It makes an entity of its own where none
 * encloses it. Of several, the newest that is not hidden counts. Changing it compiles no shader.
 *
 * - Every camera has it, those that draw into textures too. What is seen through glass is mapped once, with the glass.
 * - An effect composer gets the light with `exposure` and no curve, so that bloom works and nothing is mapped twice. End
 *   its effects with its own tone mapping.
 * - A renderer that has a `toneMapping` of its own, as fiber's `<Canvas>` does, keeps that in place of `curve`.
 * - In dim light `'neutral'` darkens less than Khronos's formula, which expects white surroundings.
 * - A three.js material with `toneMapped={false}` is left out.
 */
export const ToneMapping = /* @__PURE__ */ withOwnEntity(
  /* @__PURE__ */ withDrawer(core.ToneMapping, createToneMappingDrawer),
)

/**
 * A soft shadow under all the meshes and characters, on an unseen floor at their lowest point. It needs no light and no
 * `shadows`, and darkens whatever is behind it, also the page behind a see-through view. It suits one model or a small
 * group. It makes an entity of its own where none encloses it. Of several, the newest that is not hidden counts.
 *
 * - It is drawn again only when a caster moves or changes its pose, and not when the camera does.
 * - The floor stays down while a model jumps or bobs. It is found anew when a model comes, goes or is put elsewhere.
 * - Fiber's meshes cast it too. Flat meshes, such as a floor, do not, nor does a `Material` with `castShadow={false}`.
 */
export const ContactShadow = /* @__PURE__ */ withOwnEntity(
  /* @__PURE__ */ withDrawer(core.ContactShadow, createContactShadowDrawer),
)
