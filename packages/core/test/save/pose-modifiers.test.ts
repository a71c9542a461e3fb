import { createWorld, FootIk, LookAt, Ragdoll, RootMotion, TwoBoneIk, type Component } from 'playset/core'
import { expect, test } from 'vitest'

test.each<Component>([Ragdoll, LookAt, FootIk, TwoBoneIk, RootMotion])(
  'a world that has yet to use $name finds it for a save',
  (modifier) => {
    const played = createWorld({ onError() {} })
    played.spawn(modifier)
    expect(createWorld({ onError() {} }).restore(played.snapshot()).kept).toEqual([])
  },
)
