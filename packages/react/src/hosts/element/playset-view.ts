// The entry of the prebuilt script. No entry of the package imports it.
import { defineViewElement } from './view-element.js'

defineViewElement()
