import { app, Menu, type BrowserWindow } from 'electron'
import * as z from 'zod/mini'
import { MENU_NAMES, type MenuEntry } from '../core/menu-model'
import { emit, handle } from './ipc'
import { menuTemplate } from './menu-template'
import { isDevelopment } from './window'

const entrySchema = z.object({
  id: z.string(),
  label: z.string(),
  place: z.object({ name: z.enum(MENU_NAMES), order: z.number(), submenu: z.optional(z.string()) }),
  accelerator: z.optional(z.string()),
  enabled: z.boolean(),
  checked: z.optional(z.boolean()),
})

/** Keeps the native menu bar in step with the window's actions. */
export function serveMenu(window: BrowserWindow): void {
  app.setAboutPanelOptions({ applicationName: 'Orbray', applicationVersion: app.getVersion() })
  const state = { entries: [] as readonly MenuEntry[], isTyping: false, hasSheet: false }
  let layout: string | undefined

  const show = (change: Partial<typeof state>) => {
    const { entries, isTyping, hasSheet } = Object.assign(state, change)
    const template = menuTemplate(entries, {
      isMac: process.platform === 'darwin',
      isDevelopment,
      isEditingText: isTyping || hasSheet,
      choose: (id) => emit('menuClicked', id),
    })
    // Replacing the menu closes it if it is open, so a change of state alone is made in place.
    const nextLayout = JSON.stringify(template)
    if (nextLayout !== layout) Menu.setApplicationMenu(Menu.buildFromTemplate(template))
    layout = nextLayout
    for (const { id, enabled, checked = false } of entries) {
      Object.assign(Menu.getApplicationMenu()!.getMenuItemById(id) ?? {}, { enabled, checked })
    }
  }
  show({})
  handle('setMenu', z.object({ entries: z.array(entrySchema), isTyping: z.boolean() }), show)
  window.on('sheet-begin', () => show({ hasSheet: true }))
  window.on('sheet-end', () => show({ hasSheet: false }))
}
