import { useStoredState } from 'playset'
import { flushSync } from 'react-dom'
import { expect, onTestFinished, test, vi } from 'vitest'
import { mountBox } from '../support/mount.js'

function mount<Value>(key: string, initial: Value) {
  onTestFinished(() => localStorage.removeItem(`playset:${key}`))
  const seen = {} as { state: ReturnType<typeof useStoredState<Value>> }
  const Reader = () => void (seen.state = useStoredState(key, initial))
  mountBox().render(<Reader />)
  return {
    get: () => seen.state[0],
    set: (next: Value | ((value: Value) => Value)) => flushSync(() => seen.state[1](next)),
  }
}

test('a value is stored, and shared with other components and tabs', () => {
  const [first, second] = [mount('best', 0), mount('best', 0)]
  first.set(5)
  second.set((best) => best + 1)
  expect([first.get(), localStorage.getItem('playset:best')]).toEqual([6, '6'])
  localStorage.setItem('playset:best', '9')
  flushSync(() => dispatchEvent(new StorageEvent('storage')))
  expect(first.get()).toBe(9)
  expect(() => first.set(NaN)).toThrow('useStoredState("best") cannot store')
})

test.each([
  ['{"volume":0.5}', { volume: 0.5, muted: false }],
  ['{"volume":', { volume: 1, muted: false }],
  ['', { volume: 1, muted: false }],
  ['null', { volume: 1, muted: false }],
  ['[1]', { volume: 1, muted: false }],
])('the stored text %j gives %j', (text, expected) => {
  localStorage.setItem('playset:settings', text)
  expect(mount('settings', { volume: 1, muted: false }).get()).toEqual(expected)
})

test('where storage refuses, the value lasts for the page, with one error', () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  const refusal = vi.spyOn(Storage.prototype, 'setItem').mockImplementation(() => {
    throw new DOMException('full', 'QuotaExceededError')
  })
  onTestFinished(() => [logged, refusal].forEach((spy) => spy.mockRestore()))
  const { get, set } = mount('refused', 0)
  set(1)
  set(2)
  expect([get(), logged.mock.calls]).toMatchObject([2, [[{ code: 'STORAGE_FAILED' }]]])
})
