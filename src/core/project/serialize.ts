import type { Material, Scene, Sphere } from '../scene/types'
import { numberText } from './number-text'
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
  yield* listPieces(materials, materialWriter())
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

const MOST_REMEMBERED_CHANNELS = 2 ** 16

/** Gives what `record` gives, faster for the plain colours of which imported data may have one for each sphere. */
function materialWriter(): (material: Material) => string {
  // Channels have many digits, which are slow to work out, and they mostly come from a few levels.
  const texts = new Map<number, string>()
  const channel = (value: number) => {
    // A map takes -0 for 0.
    let text = value === 0 ? literal(value) : texts.get(value)
    if (text !== undefined) return text
    text = literal(value)
    if (texts.size < MOST_REMEMBERED_CHANNELS) texts.set(value, text)
    return text
  }
  return (material) => {
    if (material.type !== 'lambertian') return record(material, materialSchemas[material.type])
    for (const key in material) {
      if (key !== 'id' && key !== 'type' && key !== 'color' && key !== 'coat')
        return record(material, materialSchemas.lambertian)
    }
    const { id, color, coat } = material
    const channels = `${channel(color[0])}, ${channel(color[1])}, ${channel(color[2])}`
    const end = coat === undefined ? '] }' : `], "coat": ${literal(coat)} }`
    return `{ "id": ${JSON.stringify(id)}, "type": "lambertian", "color": [${channels}${end}`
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
  const place = `${numberText(center[0])}, ${numberText(center[1])}, ${numberText(center[2])}`
  return `${start} "center": [${place}], "radius": ${numberText(radius)}, "material": ${JSON.stringify(material)} }`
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
  return typeof value === 'number' ? numberText(value) : JSON.stringify(value)
}
