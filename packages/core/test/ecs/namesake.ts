import { defineComponent } from 'playset/core'

/** Has the name of a component that another file defines. */
export const Stats = defineComponent('Stats', { luck: 1 })
