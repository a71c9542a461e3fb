import { defineElement, type PlaysetError } from 'playset'
import { useEffect, useState } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { forbidConsoleErrors } from '../support/mount.js'

interface ProbeProps {
  label?: string
  title?: string
  spinSpeed?: number
  isOn?: boolean
  points?: number[]
  onCountChange: (count: number) => void
}
type ProbeElement = HTMLElement & Omit<ProbeProps, 'onCountChange'>

let defined = 0

function prepare(attributes = '') {
  const name = `probe-${defined++}` as const
  const life = { mounts: 0, unmounts: 0 }
  function Probe({ onCountChange, ...props }: ProbeProps) {
    const [count, setCount] = useState(0)
    useEffect(() => {
      life.mounts++
      return () => {
        life.unmounts++
      }
    }, [])
    const click = () => (setCount(count + 1), onCountChange(count + 1))
    return (
      <button onClick={click} value={JSON.stringify(props)}>
        {count}
      </button>
    )
  }
  const box = document.body.appendChild(document.createElement('div'))
  onTestFinished(() => box.remove())
  box.innerHTML = `<${name} ${attributes}>Loading</${name}>`
  const element = box.firstElementChild as ProbeElement
  const define = () =>
    defineElement(name, Probe, {
      props: { label: 'string', title: 'string', spinSpeed: 'number', isOn: 'boolean', points: 'json' },
      events: ['onCountChange'],
    })
  const props = () => JSON.parse(element.querySelector('button')?.value ?? 'null')
  return { name, box, element, life, define, props }
}

test('attributes become typed props, undeclared ones text, and the page keeps its own', async () => {
  forbidConsoleErrors()
  const { element, define, props } = prepare(
    'label="a" spin-speed="1.5" is-on points="[1,2]" other-thing="3" class="c" id="i" data-x="1" onclick="" ref="r"',
  )
  define()
  await expect.poll(props).toEqual({ label: 'a', spinSpeed: 1.5, isOn: true, points: [1, 2], otherThing: '3' })
  expect([element.textContent, element.spinSpeed, getComputedStyle(element).display]).toEqual(['0', 1.5, 'block'])

  element.setAttribute('is-on', 'false')
  for (const name of ['label', 'points', 'spin-speed']) element.removeAttribute(name)
  await expect.poll(props).toEqual({ isOn: false, otherThing: '3' })
  element.setAttribute('other-thing', '4')
  await expect.poll(props).toEqual({ isOn: false, otherThing: '4' })
  element.hidden = true
  expect(getComputedStyle(element).display).toBe('none')
})

test('properties set props, also before the element is defined, and the last write wins', async () => {
  const { element, define, props } = prepare('spin-speed="1"')
  element.spinSpeed = 2
  define()
  define()
  await expect.poll(props).toEqual({ spinSpeed: 2 })
  element.points = [3]
  element.title = 'Hello'
  element.setAttribute('spin-speed', '1')
  await expect.poll(props).toEqual({ spinSpeed: 1, points: [3], title: 'Hello' })
})

test('a callback prop is an event that does not bubble', async () => {
  const { box, element, define, props } = prepare()
  define()
  await expect.poll(props).toEqual({})
  const heard: unknown[] = []
  for (const target of [box, element])
    target.addEventListener('count-change', (event) => heard.push((event as CustomEvent).detail))
  element.querySelector('button')!.click()
  expect(heard).toEqual([1])
})

test('a moved element keeps its state, and a removed one unmounts and can come back', async () => {
  forbidConsoleErrors()
  const { box, element, define, life, props } = prepare('label="a"')
  define()
  await expect.poll(() => life.mounts).toBe(1)
  element.querySelector('button')!.click()
  box.appendChild(document.createElement('p')).append(element)
  await expect.poll(() => element.textContent).toBe('1')
  expect(life).toEqual({ mounts: 1, unmounts: 0 })

  element.remove()
  await expect.poll(() => life.unmounts).toBe(1)
  element.label = 'b'
  box.append(element)
  await expect
    .poll(() => [props(), element.textContent, life])
    .toEqual([{ label: 'b' }, '0', { mounts: 2, unmounts: 1 }])
})

test('text of the wrong type is reported and left out, and the rest still renders', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => logged.mockRestore())
  const { name, element, define, props } = prepare('spin-speed="fast" points="[1," label="a"')
  const errors: PlaysetError[] = []
  element.addEventListener('error', (event: Event) => {
    if (errors.push((event as CustomEvent).detail) === 1) event.preventDefault()
  })
  define()
  await expect.poll(props).toEqual({ label: 'a' })
  expect(errors.map(({ code }) => code)).toEqual(['INVALID_ATTRIBUTE', 'INVALID_ATTRIBUTE'])
  expect(errors[0].message).toContain(`<${name} spin-speed="fast">`)
  expect(logged.mock.calls).toEqual([[errors[1]]])
})

test('a name that no element can have is refused with the rule', () => {
  expect(() => defineElement('My-View', () => null)).toThrow(expect.objectContaining({ code: 'INVALID_ELEMENT_NAME' }))
})

test('children that the parser adds after connecting the element are replaced too', async () => {
  const state = vi.spyOn(document, 'readyState', 'get').mockReturnValue('loading')
  onTestFinished(() => state.mockRestore())
  const { element, define } = prepare()
  define()
  for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame)
  element.append('...')
  state.mockRestore()
  document.dispatchEvent(new Event('readystatechange'))
  await expect.poll(() => element.textContent).toBe('0')
})
