import { InputError } from '../input-error'
import { quote } from '../project/parse'

/** What a column can mean, each with the headings that say so, the best first. */
const HEADINGS = {
  x: ['x', 'xu'],
  y: ['y', 'yu'],
  z: ['z', 'zu'],
  radius: ['radius', 'radii', 'rad', 'r'],
  diameter: ['diameter', 'diam', 'dia'],
  color: ['color', 'colour', 'hex', 'hexcolor', 'hexcolour', 'colorhex', 'colourhex'],
  linear: ['colorlinear', 'colourlinear'],
  red: ['red', 'colorr', 'colourr'],
  green: ['green', 'g', 'colorg', 'colourg'],
  blue: ['blue', 'b', 'colorb', 'colourb'],
  element: ['element', 'species', 'symbol', 'atomicnumber'],
  material: ['material', 'type', 'particletype', 'matid'],
  name: ['name', 'label'],
  hidden: ['hidden'],
  locked: ['locked'],
  definition: ['materialjson'],
} as const

export type Role = keyof typeof HEADINGS
export const ROLES = Object.keys(HEADINGS) as Role[]

/** The index of the column that has each role. */
export type Roles = Readonly<Partial<Record<Role, number>>>

export const AXES = ['x', 'y', 'z'] as const
export const CHANNELS = ['red', 'green', 'blue'] as const
export const TEXT_ROLES: readonly Role[] = [
  'color',
  'linear',
  'element',
  'material',
  'name',
  'hidden',
  'locked',
  'definition',
]

const UNIT = /[([]([^()[\]]*)[)\]]$/
const POSITION = '(?:pos|position|cent(?:er|re|roid)|coord|coordinate)s?'
const AXIS = new RegExp(`^(?:${POSITION})?([xyz])(?:${POSITION})?$`)

/** "Position.X [mm]" gives "x". */
export function keyOf(heading: string): string {
  const key = heading
    .toLowerCase()
    .replace(UNIT, '')
    .replace(/[\s\p{Cf}_.:#/"'*-]/gu, '')
  // ParaView numbers the axes.
  return AXIS.exec(key)?.[1] ?? (/^points[012]$/.test(key) ? AXES[Number(key.at(-1))] : key)
}

export const namesAxes = (headings: readonly string[]): boolean =>
  AXES.every((axis) => headings.some((heading) => keyOf(heading) === axis))

/** A role that two columns claim is given to neither, and is the `doubt`. */
export function guessRoles(headings: readonly string[]): { roles: Roles; doubt?: string } {
  const keys = headings.map(keyOf)
  const has = (role: Role) => HEADINGS[role].some((key) => keys.includes(key))
  if (has('green') && has('blue') && !has('red')) {
    const beforeGreen = keys.indexOf('g') - 1
    const red = keys[beforeGreen] === 'r' ? beforeGreen : keys.indexOf('r')
    if (red >= 0) keys[red] = 'red'
  }
  const isOverruled = (role: Role) =>
    CHANNELS.some((channel) => channel === role)
      ? !CHANNELS.every(has) || has('color')
      : (role === 'diameter' && has('radius')) || (role === 'material' && has('element') && !keys.includes('material'))

  const roles: Partial<Record<Role, number>> = {}
  let doubt: string | undefined
  for (const role of ROLES) {
    const key = HEADINGS[role].find((heading) => keys.includes(heading))
    if (key === undefined || isOverruled(role)) continue
    const [first, last] = [keys.indexOf(key), keys.lastIndexOf(key)]
    if (first === last) roles[role] = first
    else doubt ??= `columns ${first + 1} and ${last + 1} are both headed ${quote(headings[first])}`
  }
  return { roles, doubt }
}

/** Gives `role` to one column, or with none leaves the column unused. */
export function withRole(roles: Roles, column: number, role: Role | undefined): Roles {
  const rivals: Partial<Record<Role, readonly Role[]>> = {
    radius: ['diameter'],
    diameter: ['radius'],
    color: CHANNELS,
    red: ['color'],
    green: ['color'],
    blue: ['color'],
  }
  const kept = ROLES.filter((each) => (roles[each] ?? column) !== column && !(role && rivals[role]?.includes(each)))
  return { ...Object.fromEntries(kept.map((each) => [each, roles[each]])), ...(role && { [role]: column }) }
}

export const roleOf = (roles: Roles, column: number): Role | undefined => ROLES.find((role) => roles[role] === column)

export function listHeadings(headings: readonly string[]): string {
  return headings.slice(0, 12).map(quote).join(', ') + (headings.length > 12 ? ', …' : '')
}

export function checkRoles(roles: Roles, headings: readonly string[]): void {
  const beyond = ROLES.find((role) => (roles[role] ?? 0) >= headings.length)
  if (beyond) throw new InputError(`there are only ${headings.length} columns, so none is left for ${beyond}`)
  const needed = CHANNELS.some((channel) => channel in roles) ? [...AXES, ...CHANNELS] : AXES
  const missing = needed.find((role) => !(role in roles))
  if (!missing) return
  throw new InputError(`there is no ${missing} among the columns ${listHeadings(headings)}; choose one`, {
    option: 'columns',
  })
}

/** A warning if the lengths' headings name more than one unit. */
export function describeMixedUnits(roles: Roles, headings: readonly string[]): string | undefined {
  const lengths = [roles.x, roles.y, roles.z, roles.radius, roles.diameter].filter((column) => column !== undefined)
  const units = new Set(lengths.flatMap((column) => UNIT.exec(headings[column])?.[1].trim().toLowerCase() ?? []))
  return units.size > 1
    ? `the columns have different units (${[...units].join(', ')}), and none is converted`
    : undefined
}
