import { InputError } from '../input-error'
import { isRecord } from './json'
import {
  cameraSchema,
  finishSchema,
  materialSchemas,
  renderSchema,
  sceneSchema,
  skySchemas,
  sphereSchema,
} from './schema'

type Content = Record<string, unknown>

/** Changes a file's content, which is not checked yet, into that of the next version. Answers with warnings. */
type Migration = (content: Content) => string[]

/** The first is from version 1. Each needs samples of the version that it reads, in src/testing/frozen/scenes-N. */
const MIGRATIONS: readonly Migration[] = [setNewerFieldsAside]

export const FORMAT_NAME = 'orbray'
export const FORMAT_VERSION = MIGRATIONS.length + 1

/** Brings a file's content up to today's version, in place. Answers with warnings. */
export function migrate(content: Content, version: unknown): string[] {
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new InputError(`version: the file has version ${version}, from a newer Orbray; upgrade Orbray to open it`)
  }
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    throw new InputError(`version: must be a whole number from 1 to ${FORMAT_VERSION}`)
  }
  return MIGRATIONS.slice(version - 1).flatMap((migration) => migration(content))
}

/** The fields of an object that today's schema has, and version 1 had not. */
const newerThan = (fieldsOf1: string, { shape }: { shape: object }) =>
  Object.keys(shape).filter((key) => !fieldsOf1.split(' ').includes(key))

const ENVIRONMENT_1 = 'type rotation strength backdrop'
const GLASS_1 = 'id type ior fresnel tint tintDistance frost'

// These lists are what version 1 knew, so they never change. Skies and materials go by their `type`.
const NEWER_IN_SCENE = newerThan('camera sky render finish materials spheres', sceneSchema)
const NEWER_IN_SECTION = {
  camera: newerThan('position target up verticalFov aperture focusDistance', cameraSchema),
  render: newerThan('width height samples seed maxDepth noiseLevel timeLimit transparent lightSampling', renderSchema),
  finish: newerThan('exposure viewTransform denoise', finishSchema),
}
const NEWER_IN_SKY = new Map([
  ['gradient', newerThan('type bottom top', skySchemas.gradient)],
  ['solid', newerThan('type color', skySchemas.solid)],
  ['studio', newerThan(ENVIRONMENT_1, skySchemas.studio)],
  ['daylight', newerThan(ENVIRONMENT_1, skySchemas.daylight)],
  ['sunset', newerThan(ENVIRONMENT_1, skySchemas.sunset)],
  ['image', newerThan(`${ENVIRONMENT_1} path`, skySchemas.image)],
])
const NEWER_IN_MATERIAL = new Map([
  ['lambertian', newerThan('id type color coat checkerColor checkerSize', materialSchemas.lambertian)],
  ['metal', newerThan('id type color fuzz', materialSchemas.metal)],
  ['glass', newerThan(GLASS_1, materialSchemas.glass)],
  ['dielectric', newerThan(GLASS_1, materialSchemas.glass)],
  ['light', newerThan('id type color strength', materialSchemas.light)],
])
const NEWER_IN_SPHERE = newerThan('name center radius material hidden locked', sphereSchema)

function typeOf(value: unknown): string {
  const type = (isRecord(value) ? value.type : undefined) ?? 'gradient'
  return typeof type === 'string' ? type.trim().toLowerCase() : ''
}

/** Version 1 kept unknown fields with no effect. One whose name has a meaning now is renamed, so that it stays so. */
function setNewerFieldsAside(content: Content): string[] {
  const warnings = new Map<string, string>()
  function setAside(value: unknown, keys: readonly string[] | undefined, section: string, index?: number): void {
    if (!isRecord(value)) return
    for (const key of keys ?? []) {
      if (!Object.hasOwn(value, key)) continue
      let newKey = `v1_${key}`
      while (Object.hasOwn(value, newKey)) newKey += '_'
      value[newKey] = value[key]
      delete value[key]
      if (warnings.has(`${section}.${key}`)) continue
      const place = index === undefined ? section : `${section}[${index}]`
      const fault = `"${key}" had no effect in version 1, and is renamed "${newKey}" so that the picture stays the same`
      warnings.set(`${section}.${key}`, `${place && `${place}: `}${fault}; to use it, give the file version 2`)
    }
  }
  const { sky, materials, spheres } = content
  setAside(content, NEWER_IN_SCENE, '')
  for (const [section, keys] of Object.entries(NEWER_IN_SECTION)) setAside(content[section], keys, section)
  setAside(sky, NEWER_IN_SKY.get(typeOf(sky)), 'sky')
  if (Array.isArray(materials))
    materials.forEach((material, index) =>
      setAside(material, NEWER_IN_MATERIAL.get(typeOf(material)), 'materials', index),
    )
  if (Array.isArray(spheres)) spheres.forEach((sphere, index) => setAside(sphere, NEWER_IN_SPHERE, 'spheres', index))
  return [...warnings.values()]
}
