import { app, Menu, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron'
import * as z from 'zod/mini'
import { MENU_NAMES, type MenuEntry, type MenuPlace } from '../core/menu-model'
import { emit, handle } from './ipc'
import { isDevelopment } from './window'

const isMac = process.platform === 'darwin'
const SEPARATOR: Item = { type: 'separator' }

const entrySchema = z.object({
  id: z.string(),
  label: z.string(),
  place: z.object({ name: z.enum(MENU_NAMES), order: z.number(), submenu: z.optional(z.string()) }),
  accelerator: z.optional(z.string()),
  enabled: z.boolean(),
  checked: z.optional(z.boolean()),
})

/** What the system does, and so has no action in the window. */
const SYSTEM_ITEMS: Partial<Record<MenuPlace['name'], Item[]>> = {
  File: [isMac ? { role: 'close' } : { role: 'quit', accelerator: 'Ctrl+Q' }],
  View: [{ role: 'togglefullscreen' }, ...(isDevelopment ? [{ role: 'toggleDevTools' } as const] : [])],
  Help: isMac ? [] : [{ role: 'about', label: 'About Orbray' }],
}

/** On macOS, text fields get these keys only by way of the menu. */
const TEXT_COMMANDS: Partial<Record<string, 'undo' | 'redo' | 'cut' | 'copy' | 'paste' | 'selectAll'>> = {
  'CmdOrCtrl+Z': 'undo',
  'CmdOrCtrl+Shift+Z': 'redo',
  'CmdOrCtrl+X': 'cut',
  'CmdOrCtrl+C': 'copy',
  'CmdOrCtrl+V': 'paste',
  'CmdOrCtrl+A': 'selectAll',
}

/** Keeps the native menu bar in step with the window's actions. */
export function serveMenu(window: BrowserWindow): void {
  app.setAboutPanelOptions({ applicationName: 'Orbray', applicationVersion: app.getVersion() })
  let layout: string | undefined

  const show = (entries: readonly MenuEntry[]) => {
    const nextLayout = JSON.stringify(entries.map(({ enabled: _enabled, checked: _checked, ...fixed }) => fixed))
    // Replacing the menu closes it if it is open, so a change of state alone is made in place.
    if (nextLayout !== layout) Menu.setApplicationMenu(Menu.buildFromTemplate(menuBar(entries, window)))
    layout = nextLayout
    for (const { id, enabled, checked = false } of entries) {
      Object.assign(Menu.getApplicationMenu()!.getMenuItemById(id)!, { enabled, checked })
    }
  }
  show([])
  handle('setMenu', z.array(entrySchema), show)
}

function menuBar(entries: readonly MenuEntry[], window: BrowserWindow): Item[] {
  const sorted = entries.toSorted((a, b) => a.place.order - b.place.order)
  const menus = MENU_NAMES.map((name) => {
    const own = itemsOf(
      sorted.filter(({ place }) => place.name === name),
      window,
    )
    const system = SYSTEM_ITEMS[name] ?? []
    return { label: name, submenu: [...own, ...(own.length > 0 && system.length > 0 ? [SEPARATOR] : []), ...system] }
  })
  return [...(isMac ? [{ role: 'appMenu' } as const] : []), ...menus.filter(({ submenu }) => submenu.length > 0)]
}

/** A submenu stands where its first entry would. */
function itemsOf(entries: readonly MenuEntry[], window: BrowserWindow, within?: string): Item[] {
  const submenuOf = ({ place }: MenuEntry) => (place.submenu === within ? undefined : place.submenu)
  const membersOf = (submenu: string) => entries.filter(({ place }) => place.submenu === submenu)
  const heads = entries.filter((entry) => !submenuOf(entry) || membersOf(submenuOf(entry)!)[0] === entry)
  const sectionOf = ({ place }: MenuEntry) => Math.floor(place.order / 100)
  return heads.flatMap((entry, index) => {
    const submenu = submenuOf(entry)
    const item = submenu
      ? { label: submenu, submenu: itemsOf(membersOf(submenu), window, submenu) }
      : commandItem(entry, window)
    return index > 0 && sectionOf(heads[index - 1]) !== sectionOf(entry) ? [SEPARATOR, item] : [item]
  })
}

function commandItem({ id, label, accelerator, checked }: MenuEntry, window: BrowserWindow): Item {
  return {
    id,
    // A single ampersand would mark a mnemonic, and labels can be file names.
    label: label.replaceAll('&', '&&'),
    type: checked === undefined ? 'normal' : 'checkbox',
    accelerator,
    // The window handles keys, because only it knows whether the user is typing. The menu just shows them.
    registerAccelerator: false,
    click(_item, _window, event) {
      if (!event?.triggeredByAccelerator) return emit('menuClicked', id)
      // macOS registers accelerators regardless, and fires those that the window has left alone.
      const command = TEXT_COMMANDS[accelerator ?? '']
      if (command) window.webContents[command]()
    },
  }
}
