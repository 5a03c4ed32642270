export const MENU_NAMES = ['File', 'Edit', 'Add', 'View', 'Render', 'Help'] as const

export interface MenuPlace {
  readonly name: (typeof MENU_NAMES)[number]
  /** Items are sorted by this, with a separator wherever the hundreds change. */
  readonly order: number
  readonly submenu?: string
}

/** An action as the native menu bar shows it. The window sends these; a click sends the `id` back. */
export interface MenuEntry {
  readonly id: string
  readonly label: string
  readonly place: MenuPlace
  readonly accelerator?: string
  readonly enabled: boolean
  readonly checked?: boolean
}
