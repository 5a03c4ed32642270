import { expect, test } from 'vitest'
import { menuTemplate } from './menu-template'

const UNDO = { id: 'undo', label: 'Undo', place: { name: 'Edit', order: 0 }, accelerator: 'CmdOrCtrl+Z' }

test.each([
  [true, true, { role: 'undo' }],
  [true, false, { id: 'undo' }],
  [false, true, { id: 'undo' }],
])('with macOS %s and text being edited %s, Undo is %o', (isMac, isEditingText, item) => {
  const edit = menuTemplate([UNDO], { isMac, isEditingText }).find(({ label }) => label === 'Edit')
  expect(edit.submenu).toMatchObject([item])
})
