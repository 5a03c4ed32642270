import { expect, test, vi } from 'vitest'

vi.stubGlobal('navigator', { platform: 'Linux' })
const { matchesKeys } = await import('./keys')

const press = (key, code, modifiers = {}) => ({
  key,
  code,
  ctrlKey: false,
  metaKey: false,
  altKey: false,
  shiftKey: false,
  ...modifiers,
})

test('modifiers must match exactly', () => {
  const redo = press('Z', 'KeyZ', { ctrlKey: true, shiftKey: true })
  expect(matchesKeys('CmdOrCtrl+Shift+Z', redo)).toBe(true)
  expect(matchesKeys('CmdOrCtrl+Z', redo)).toBe(false)
  expect(matchesKeys('Z', redo)).toBe(false)
})

test('Latin letters go by what is typed, and other scripts by the place of the key', () => {
  const german = press('z', 'KeyY', { ctrlKey: true })
  expect(matchesKeys('CmdOrCtrl+Z', german)).toBe(true)
  expect(matchesKeys('CmdOrCtrl+Y', german)).toBe(false)
  expect(matchesKeys('CmdOrCtrl+Z', press('я', 'KeyZ', { ctrlKey: true }))).toBe(true)
  expect(matchesKeys('Shift+1', press('!', 'Digit1', { shiftKey: true }))).toBe(true)
})
