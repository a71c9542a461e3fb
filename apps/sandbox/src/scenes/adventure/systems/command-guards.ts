import { distanceTo, hypot, NavAgent, playSound, turnTowards, type Entity, type Tick, type World } from 'playset'
import { BLADE_TIME, playOnce, stride, swingTime, swordArmOf } from '../clips.js'
import { SOUNDS } from '../files.js'
import { Guard, Health, heroOf, isAtLeast, Quest } from '../state.js'

// In metres and seconds.
const SIGHT = 8
const CHASE_SPEED = 4.2
const STRIKE_FROM = 1.6
const REEL_SECONDS = 0.45

/** A guard watches, then chases, and strikes when he is near. His `NavAgent` finds the way, up the stairs too. */
export function commandGuards({ world, dt }: Tick): void {
  const hero = heroOf(world)
  world.query(Guard, NavAgent, Health).each((entity, guard, agent, health) => {
    switch (guard.doing) {
      case 'watching':
        if (!noticesHero(world, entity)) break
        guard.doing = 'chasing'
        agent.target = hero
        playSound(world, SOUNDS.alert, { at: entity, speed: 0.6 })
        break
      case 'chasing':
        if (distanceTo(world, entity, hero) > STRIKE_FROM) break
        guard.doing = 'striking'
        // He winds up slowly, which gives time to roll away or to strike first.
        playOnce(world, swordArmOf(world, entity), 'Attack', 0.55)
        break
      case 'striking':
        if (swingTime(world, entity) < BLADE_TIME / 2) turnTowards(world, entity, hero, 6 * dt)
        if (swingTime(world, entity) === Infinity) guard.doing = 'chasing'
        break
      case 'reeling':
        agent.target = hero
        if (health.secondsSinceHurt > REEL_SECONDS) guard.doing = 'chasing'
        break
      case 'fallen':
        return
    }
    agent.speed = guard.doing === 'chasing' ? CHASE_SPEED : 0
    stride(world, entity, hypot(agent.velocity.x, agent.velocity.z))
  })
}

function noticesHero(world: World, entity: Entity): boolean {
  const { wakesAt, answersAlarm } = world.get(entity, Guard)
  if (!isAtLeast(world.resource(Quest).stage, wakesAt)) return false
  const hero = heroOf(world)
  const isOnSameStorey = Math.abs(world.worldPosition(hero).y - world.worldPosition(entity).y) < 2
  return answersAlarm || (isOnSameStorey && distanceTo(world, entity, hero) < SIGHT)
}
