import type { Scene, Sphere } from '../scene/types'
import {
  cameraSchema,
  finishSchema,
  FORMAT_NAME,
  FORMAT_VERSION,
  materialSchemas,
  renderSchema,
  skySchemas,
  sphereSchema,
} from './schema'

/** A few milliseconds of work. */
const LINES_A_PIECE = 4000

/** A scene file's text: one material or sphere a line, with fields in a fixed order, so that files diff well. */
export const serializeScene = (scene: Scene): string => [...scenePieces(scene)].join('')

/** The same text in pieces, between which a window can go on with its work. */
export function* scenePieces(scene: Scene): Generator<string, void> {
  const { camera, sky, render, finish, materials, spheres, ...unknownFields } = scene
  const lines = [
    field('format', FORMAT_NAME),
    field('version', FORMAT_VERSION),
    `"camera": ${record(camera, cameraSchema)}`,
    `"sky": ${record(sky, skySchemas[sky.type])}`,
    `"render": ${record(render, renderSchema)}`,
    `"finish": ${record(finish, finishSchema)}`,
    ...Object.entries(unknownFields).map(([key, value]) => field(key, value)),
  ]
  yield `{\n  ${lines.join(',\n  ')},\n  "materials": [`
  yield* listPieces(materials, (material) => record(material, materialSchemas[material.type]))
  yield '],\n  "spheres": ['
  yield* listPieces(spheres, sphereRecord)
  yield ']\n}\n'
}

function* listPieces<Item>(items: readonly Item[], lineOf: (item: Item) => string): Generator<string, void> {
  for (let start = 0; start < items.length; start += LINES_A_PIECE) {
    const lines = items.slice(start, start + LINES_A_PIECE).map(lineOf)
    yield `\n    ${lines.join(',\n    ')}${start + LINES_A_PIECE < items.length ? ',' : '\n  '}`
  }
}

/** Gives what `record` gives, faster for the usual sphere. */
function sphereRecord(sphere: Sphere): string {
  for (const key in sphere) {
    if (key !== 'center' && key !== 'radius' && key !== 'material' && key !== 'name')
      return record(sphere, sphereSchema)
  }
  const { name, center, radius, material } = sphere
  const start = name === undefined ? '{' : `{ "name": ${JSON.stringify(name)},`
  const place = `${literal(center[0])}, ${literal(center[1])}, ${literal(center[2])}`
  return `${start} "center": [${place}], "radius": ${literal(radius)}, "material": ${JSON.stringify(material)} }`
}

function record(value: object, { shape }: { shape: object }): string {
  const values = value as Record<string, unknown>
  const fields: string[] = []
  for (const key in shape) if (values[key] !== undefined) fields.push(`"${key}": ${literal(values[key])}`)
  for (const key in values)
    if (!Object.hasOwn(shape, key) && values[key] !== undefined) fields.push(field(key, values[key]))
  return `{ ${fields.join(', ')} }`
}

const field = (key: string, value: unknown) => `${JSON.stringify(key)}: ${literal(value)}`

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`
  if (typeof value === 'number' && value !== 0 && Number.isFinite(value)) return String(value)
  // JSON.stringify drops the sign of -0, and numbers must come back bit for bit.
  return Object.is(value, -0) ? '-0' : JSON.stringify(value)
}
