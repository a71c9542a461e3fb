import type { RootState } from '@react-three/fiber'
import { AmbientLight, Embed, Entity, MeshRenderer, Transform, type EmbedProps, type PlaysetError } from 'playset'
import { StrictMode, type ReactNode } from 'react'
import { expect, vi } from 'vitest'
import { mountBox } from '../support/mount.js'

export const PATIENT = { timeout: 15_000, interval: 20 }

/** A box that shows in exactly its own colour. */
export function Cube({ color = '#ff0000', scale = 1, x = 0 }) {
  return (
    <>
      <Entity>
        <AmbientLight intensity={1} />
      </Entity>
      <Entity>
        <Transform position={[x, 0, 0]} scale={[scale, scale, scale]} />
        <MeshRenderer shape="box" color={color} />
      </Entity>
    </>
  )
}

export async function frames(count: number): Promise<void> {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame)
}

/** Waits until the page has stopped asking for frames. */
export async function untilIdle(): Promise<void> {
  const nextFrame = requestAnimationFrame.bind(window)
  const spy = vi.spyOn(window, 'requestAnimationFrame')
  const asksForFrames = async () => {
    spy.mockClear()
    for (let i = 0; i < 5; i++) await new Promise(nextFrame)
    return spy.mock.calls.length > 0
  }
  await expect.poll(asksForFrames, PATIENT).toBe(false)
  spy.mockRestore()
}

/** A strict page of 64 pixel views. `view` makes the next one, and `render` shows any of them. */
export function mountPage() {
  const { box: page, render } = mountBox(256)
  let count = 0
  function view(props: EmbedProps = {}) {
    const name = `view-${count++}`
    const errors: PlaysetError[] = []
    let state: RootState | undefined
    const box = () => page.querySelector<HTMLElement>(`.${name}`)!
    const canvas = () => box().querySelector('canvas')!
    const pixels = () => canvas().getContext('2d')!.getImageData(0, 0, canvas().width, canvas().height)
    return {
      errors,
      box,
      canvas,
      state: () => state!.get(),
      status: () => box().dataset.playsetEmbed,
      ready: () => expect.poll(() => box().dataset.playsetEmbed, PATIENT).toBe('ready'),
      /** Red, green, blue and alpha, at a fraction of the width and height. */
      at(x = 0.5, y = 0.5) {
        const { data, width, height } = pixels()
        const start = (Math.floor(y * height) * width + Math.floor(x * width)) * 4
        return Array.from(data.subarray(start, start + 4))
      },
      covered: () => pixels().data.filter((value, i) => i % 4 === 3 && value > 0).length,
      jsx: (children: ReactNode, { style, ...changed }: EmbedProps = {}) => (
        <Embed
          key={name}
          className={name}
          dpr={1}
          style={{ width: 64, height: 64, ...style }}
          onError={(error) => errors.push(error)}
          onCreated={(created) => (state = created)}
          {...{ ...props, ...changed }}
        >
          {children}
        </Embed>
      ),
    }
  }
  return { page, view, render: (...views: ReactNode[]) => render(<StrictMode>{views}</StrictMode>) }
}
