import * as z from 'zod/mini'
import { DEFAULT_FINISH, DEFAULT_RENDER, DEFAULT_SKY } from '../scene/defaults'
import { LIMITS } from '../scene/limits'
import { VIEW_TRANSFORMS } from '../scene/types'
import { distance, length } from '../vector'

// The order of each object's fields here is the order in which they are saved.
// Each message continues a sentence that begins with the field's place.

/** Not `toLocaleString`, whose first call adds 20 ms to the start of every command. */
export const grouped = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',')

function numberWhere(holds: (value: number) => boolean, expectation: string) {
  return z.number(expectation).check(z.refine(holds, expectation))
}

const wholeNumber = (least: number, most: number) =>
  numberWhere(
    (value) => Number.isInteger(value) && value >= least && value <= most,
    `must be a whole number from ${least} to ${grouped(most)}`,
  )

export const isCoordinate = (value: unknown): value is number =>
  typeof value === 'number' && Math.abs(value) <= LIMITS.magnitude
export const isRadius = (value: unknown): value is number =>
  isCoordinate(value) && Math.abs(value) >= 1 / LIMITS.magnitude
export const isFraction = (value: unknown): value is number => typeof value === 'number' && value >= 0 && value <= 1

const amount = numberWhere((value) => value >= 0 && isCoordinate(value), 'must be a number from 0 to 1e30')
const positive = numberWhere((value) => value > 0 && isRadius(value), 'must be a number above 0 (1e-30 to 1e30)')
const fraction = numberWhere(isFraction, 'must be a number from 0 to 1')
const flag = z.boolean('must be true or false')
const text = z.string('must be text in double quotes')

const triple = (part: z.ZodMiniNumber<number>, names: string) =>
  z.tuple([part, part, part], `must be three numbers, ${names}`)
const vector = triple(numberWhere(isCoordinate, 'must be a number within ±1e30'), '[x, y, z]')
const reflectance = triple(fraction, '[red, green, blue]')
const radiance = triple(amount, '[red, green, blue]')

const object = <Shape extends z.core.$ZodLooseShape>(shape: Shape) => z.looseObject(shape, 'must be an object, { … }')
const list = z._default(z.custom<unknown[]>(Array.isArray, 'must be a list, [ … ]'), [])
const oneOf = (names: readonly string[]) => `must be one of ${names.map((name) => `"${name}"`).join(', ')}`
const cleanName = (value: unknown) => (typeof value === 'string' ? value.trim().toLowerCase() : value)

/** One of a few words, in any letter case. */
const choice = <const Names extends readonly string[]>(names: Names) =>
  z.pipe(z.transform(cleanName), z.enum(names, oneOf(names)))

export const cameraSchema = object({
  position: vector,
  target: vector,
  up: z._default(vector.check(z.refine((up) => length(up) > 0, 'must point somewhere')), [0, 1, 0]),
  verticalFov: numberWhere((degrees) => degrees > 0 && degrees < 180, 'must be degrees above 0 and below 180'),
  aperture: z._default(amount, 0),
  focusDistance: z.optional(positive),
}).check(
  z.refine((camera) => isRadius(distance(camera.position, camera.target) / 4), {
    path: ['target'],
    error: 'must differ from camera.position, so that the camera has a direction',
  }),
)

const environment = <Type extends string, Shape extends z.core.$ZodLooseShape>(type: Type, shape: Shape) =>
  object({
    type: z.literal(type),
    ...shape,
    rotation: z._default(numberWhere(isCoordinate, 'must be a number of degrees'), 0),
    strength: z._default(amount, 1),
    backdrop: z.optional(radiance),
  })

export const skySchemas = {
  gradient: object({
    type: z.literal('gradient'),
    bottom: z._default(radiance, [...DEFAULT_SKY.bottom]),
    top: z._default(radiance, [...DEFAULT_SKY.top]),
  }),
  solid: object({ type: z.literal('solid'), color: radiance }),
  studio: environment('studio', {}),
  daylight: environment('daylight', {}),
  sunset: environment('sunset', {}),
  image: environment('image', { path: text }),
}

export const renderSchema = object({
  width: z._default(wholeNumber(1, LIMITS.imageSide), DEFAULT_RENDER.width),
  height: z._default(wholeNumber(1, LIMITS.imageSide), DEFAULT_RENDER.height),
  samples: z._default(wholeNumber(1, LIMITS.samples), DEFAULT_RENDER.samples),
  seed: z._default(wholeNumber(0, LIMITS.seed), DEFAULT_RENDER.seed),
  maxDepth: z._default(wholeNumber(1, LIMITS.maxDepth), DEFAULT_RENDER.maxDepth),
  noiseLevel: z.optional(positive),
  timeLimit: z.optional(positive),
  transparent: z.optional(flag),
  lightSampling: z.optional(flag),
}).check(
  z.refine(
    ({ width, height }) => width * height <= LIMITS.pixels,
    `width × height is over the limit of ${grouped(LIMITS.pixels)} pixels`,
  ),
)

export const finishSchema = object({
  exposure: z._default(
    numberWhere((stops) => Math.abs(stops) <= LIMITS.exposure, `must be stops within ±${LIMITS.exposure}`),
    DEFAULT_FINISH.exposure,
  ),
  viewTransform: z._default(choice(VIEW_TRANSFORMS), DEFAULT_FINISH.viewTransform),
  denoise: z._default(flag, DEFAULT_FINISH.denoise),
})

const material = <Type extends string, Shape extends z.core.$ZodLooseShape>(type: Type, shape: Shape) =>
  object({ id: text, type: z.literal(type), ...shape })

export const materialSchemas = {
  lambertian: material('lambertian', {
    color: reflectance,
    coat: z.optional(fraction),
    checkerColor: z.optional(reflectance),
    checkerSize: z.optional(positive),
  }),
  metal: material('metal', { color: reflectance, fuzz: z._default(amount, 0) }),
  glass: material('glass', {
    ior: z._default(
      numberWhere((ior) => ior >= 0.001 && ior <= 1000, 'must be a number from 0.001 to 1000'),
      1.5,
    ),
    fresnel: z._default(choice(['schlick', 'exact']), 'schlick'),
    tint: z.optional(reflectance),
    tintDistance: z.optional(positive),
    frost: z.optional(fraction),
  }),
  light: material('light', { color: radiance, strength: z._default(amount, 1) }),
}

export const sphereSchema = object({
  name: z.optional(text),
  center: vector,
  radius: numberWhere(isRadius, 'must be a number other than 0 (1e-30 to 1e30 in size)'),
  material: text,
  color: z.optional(radiance),
  hidden: z.optional(flag),
  locked: z.optional(flag),
})

const TYPE_ALIASES = new Map([['dielectric', 'glass']])

/** One of several objects, told apart by a `type` in any letter case. */
function byType<Option extends z.core.$ZodTypeDiscriminable>(options: Record<string, Option>, usualType?: string) {
  const withCleanType = (value: Record<string, unknown>) => {
    const type = cleanName(value.type ?? usualType)
    return { ...value, type: (typeof type === 'string' && TYPE_ALIASES.get(type)) || type }
  }
  const union = z.discriminatedUnion('type', Object.values(options) as [Option], oneOf(Object.keys(options)))
  return z.pipe(z.pipe(object({}), z.transform<Record<string, unknown>, unknown>(withCleanType)), union)
}

export const materialSchema = byType(materialSchemas)
export const skySchema = byType(skySchemas, 'gradient')

/** There can be millions of spheres and materials, and parse.ts has a faster way to check them. */
export const sceneSchema = object({
  camera: cameraSchema,
  sky: z.prefault(skySchema, {}),
  render: z.prefault(renderSchema, {}),
  finish: z.prefault(finishSchema, {}),
  materials: list,
  spheres: list,
})
