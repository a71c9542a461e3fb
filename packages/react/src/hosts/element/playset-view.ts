// The entry of the prebuilt script. No entry of the package imports it.
import { defineElement } from './define-element.js'
import { ModelView } from './model-view.js'

defineElement('playset-view', ModelView, {
  props: {
    src: 'string',
    format: 'string',
    skin: 'string',
    weapon: 'string',
    weaponSkin: 'string',
    clip: 'string',
    loop: 'boolean',
    speed: 'number',
    paused: 'boolean',
    poster: 'string',
    alt: 'string',
    background: 'string',
    autoRotate: 'boolean',
  },
  events: ['onLoad', 'onError'],
})
