import type { Scene } from '../scene/types'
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

/** A scene file's text: one material or sphere a line, with fields in a fixed order, so that files diff well. */
export function serializeScene(scene: Scene): string {
  const { camera, sky, render, finish, materials, spheres, ...unknownFields } = scene
  const lines = [
    field('format', FORMAT_NAME),
    field('version', FORMAT_VERSION),
    `"camera": ${record(camera, cameraSchema)}`,
    `"sky": ${record(sky, skySchemas[sky.type])}`,
    `"render": ${record(render, renderSchema)}`,
    `"finish": ${record(finish, finishSchema)}`,
    ...Object.entries(unknownFields).map(([key, value]) => field(key, value)),
    `"materials": ${list(materials.map((material) => record(material, materialSchemas[material.type])))}`,
    `"spheres": ${list(spheres.map((sphere) => record(sphere, sphereSchema)))}`,
  ]
  return `{\n  ${lines.join(',\n  ')}\n}\n`
}

const list = (items: string[]) => (items.length === 0 ? '[]' : `[\n    ${items.join(',\n    ')}\n  ]`)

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
  // JSON.stringify drops the sign of -0, and numbers must come back bit for bit.
  return Object.is(value, -0) ? '-0' : JSON.stringify(value)
}
