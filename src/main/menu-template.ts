import type { MenuItemConstructorOptions as Item } from 'electron'
import { MENU_NAMES, type MenuEntry, type MenuPlace } from '../core/menu-model'

export interface MenuContext {
  readonly isMac: boolean
  readonly isDevelopment: boolean
  /** The keys go to a text field, or to a native dialog. */
  readonly isEditingText: boolean
  readonly choose: (id: string) => void
}

const SEPARATOR: Item = { type: 'separator' }

/** On macOS, text gets these keys only by way of enabled items with these roles. */
const TEXT_ROLES: Partial<Record<string, Item['role']>> = {
  'CmdOrCtrl+Z': 'undo',
  'CmdOrCtrl+Shift+Z': 'redo',
  'CmdOrCtrl+X': 'cut',
  'CmdOrCtrl+C': 'copy',
  'CmdOrCtrl+V': 'paste',
  'CmdOrCtrl+A': 'selectAll',
}

export function menuTemplate(entries: readonly MenuEntry[], context: MenuContext): Item[] {
  const { isMac, isDevelopment } = context
  // What the system does, and so has no action in the window.
  const systemItems: Partial<Record<MenuPlace['name'], Item[]>> = {
    File: [isMac ? { role: 'close' } : { role: 'quit', accelerator: 'Ctrl+Q' }],
    View: [{ role: 'togglefullscreen' }, ...(isDevelopment ? [{ role: 'toggleDevTools' } as const] : [])],
    Help: isMac ? [] : [{ role: 'about', label: 'About Orbray' }],
  }
  const sorted = entries.toSorted((a, b) => a.place.order - b.place.order)
  const menus = MENU_NAMES.map((name) => {
    const own = itemsOf(
      sorted.filter(({ place }) => place.name === name),
      context,
    )
    const system = systemItems[name] ?? []
    return { label: name, submenu: [...own, ...(own.length > 0 && system.length > 0 ? [SEPARATOR] : []), ...system] }
  })
  return [...(isMac ? [{ role: 'appMenu' } as const] : []), ...menus.filter(({ submenu }) => submenu.length > 0)]
}

/** A submenu stands where its first entry would. */
function itemsOf(entries: readonly MenuEntry[], context: MenuContext, within?: string): Item[] {
  const submenuOf = ({ place }: MenuEntry) => (place.submenu === within ? undefined : place.submenu)
  const membersOf = (submenu: string) => entries.filter(({ place }) => place.submenu === submenu)
  const heads = entries.filter((entry) => !submenuOf(entry) || membersOf(submenuOf(entry)!)[0] === entry)
  const sectionOf = ({ place }: MenuEntry) => Math.floor(place.order / 100)
  return heads.flatMap((entry, index) => {
    const submenu = submenuOf(entry)
    const item = submenu
      ? { label: submenu, submenu: itemsOf(membersOf(submenu), context, submenu) }
      : commandItem(entry, context)
    return index > 0 && sectionOf(heads[index - 1]) !== sectionOf(entry) ? [SEPARATOR, item] : [item]
  })
}

function commandItem({ id, label, accelerator, checked }: MenuEntry, context: MenuContext): Item {
  const role = context.isMac && context.isEditingText && TEXT_ROLES[accelerator ?? '']
  if (role) return { role }
  return {
    id,
    // A single ampersand would mark a mnemonic, and labels can be file names.
    label: label.replaceAll('&', '&&'),
    type: checked === undefined ? 'normal' : 'checkbox',
    accelerator,
    // The window handles keys, because only it knows whether the user is typing. The menu just shows them.
    registerAccelerator: false,
    // The event's `triggeredByAccelerator` is no help: it is true for anything but a mouse click on the window's own menu.
    click: () => context.choose(id),
  }
}
