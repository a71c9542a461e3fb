import { Entity, FollowCamera } from 'playset'
import { Gems } from './gem'
import { Hero } from './hero'
import { Island } from './island'

export function Level() {
  return (
    <>
      <Island />
      <Hero />
      <Gems />
      <Entity>
        <FollowCamera target="hero" offset={[0, 8, 10]} />
      </Entity>
    </>
  )
}
