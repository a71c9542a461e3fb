import { useInsertionEffect } from 'react'
import { defineService, PlaysetError, type World } from '#core'
import { reportSoundError } from '#core/features/sound/played-sounds.js'
import { useWorldFor } from '../../engine.js'

/** A bus's settings. They are the player's, and no part of the simulation. */
export interface SoundBusProps {
  /** The bus that it sets. Default `'master'`, which every sound passes through. */
  readonly name?: string | undefined
  /** Multiplies the level of every sound on the bus. Default 1. */
  readonly volume?: number | undefined
  /** Silences the bus and keeps its volume. Its sounds play on. Default `false`. */
  readonly muted?: boolean | undefined
}

const MASTER = 'master'

interface Bus {
  readonly volume: number
  readonly muted: boolean
}

type BusTable = Map<string, Bus>

export const Buses = /* @__PURE__ */ defineService('playset/SoundBuses', { create: (): BusTable => new Map() })

function ownLevel(buses: BusTable, name: string): number {
  const bus = buses.get(name)
  if (!bus) return 1
  return bus.muted ? 0 : bus.volume
}

/** What a bus and the master together multiply a sound by. */
export function busLevel(buses: BusTable, name: string): number {
  return ownLevel(buses, name) * (name === MASTER ? 1 : ownLevel(buses, MASTER))
}

function setBus(world: World, name: string, { volume, muted }: Bus): void {
  if (world.disposed) return
  if (volume >= 0 && volume < Infinity) {
    world.service(Buses).set(name, { volume, muted })
  } else {
    const message = `The volume of <SoundBus name="${name}"> is out of range, and is ignored. Give a finite number, 0 or more.`
    reportSoundError(world, new PlaysetError('INVALID_SOUND', message))
  }
  world.wake()
}

/** Sets a bus's volume and mute while it is mounted, in the scene or the HUD. */
export function SoundBus({ name = MASTER, volume = 1, muted = false }: SoundBusProps): null {
  const world = useWorldFor('<SoundBus>')
  useInsertionEffect(() => {
    const buses = world.service(Buses)
    const before = buses.get(name) ?? { volume: 1, muted: false }
    setBus(world, name, { volume, muted })
    const own = buses.get(name)
    return () => {
      // Another <SoundBus> of this name may have set the bus since, as the next scene's does. Its settings then stay.
      if (buses.get(name) === own) setBus(world, name, before)
    }
  }, [world, name, volume, muted])
  return null
}
