import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { CAMERA, THREE_BALLS } from '../../testing/scenes'
import { InputError } from '../input-error'
import { parseScene } from './parse'
import { serializeScene } from './serialize'

const textOf = (changes = {}) =>
  JSON.stringify({ format: 'orbray', version: 2, camera: CAMERA, ...THREE_BALLS, ...changes }, null, 1)
const withSphere = (fields) => ({ spheres: [THREE_BALLS.spheres[0], { ...THREE_BALLS.spheres[1], ...fields }] })
const withMaterial = (fields) => ({ spheres: [], materials: [{ id: 'it', ...fields }] })

test('fills in the defaults', () => {
  const { scene, warnings } = parseScene(textOf())
  expect(warnings).toEqual([])
  expect(scene).toMatchObject({
    camera: { up: [0, 1, 0], aperture: 0 },
    sky: { type: 'gradient', bottom: [1, 1, 1], top: [0.5, 0.7, 1] },
    render: { width: 1280, height: 720, samples: 128, seed: 0, maxDepth: 50 },
  })
  expect(scene.materials[3]).toMatchObject({ ior: 1.5, fresnel: 'schlick' })
})

test('reads CRLF, another letter case and "dielectric" as the clean file', () => {
  const typed = textOf()
    .replaceAll('\n', '\r\n')
    .replace('"type": "glass"', '"type": "Dielectric"')
    .replace('"type": "metal"', '"type": "METAL"')
  expect(parseScene(typed)).toEqual(parseScene(textOf()))
})

test('warns of an unknown field, and keeps it through a save', () => {
  const { scene, warnings } = parseScene(textOf({ author: { name: 'A' }, ...withSphere({ mass: 3 }) }))
  expect(warnings).toEqual([expect.stringContaining('"author"'), expect.stringMatching(/^spheres\[1\].*"mass"/)])
  expect(parseScene(serializeScene(scene)).scene).toMatchObject({ author: { name: 'A' }, spheres: [{}, { mass: 3 }] })
})

test.each([[[1, 0, 0]], ['red']])("a sphere's color %j in version 1 is kept, with no effect", (color) => {
  const { scene, warnings } = parseScene(textOf({ version: 1, ...withSphere({ color, v1_color: 7 }) }))
  expect(scene.spheres[1]).toEqual({ ...THREE_BALLS.spheres[1], v1_color: 7, v1_color_: color })
  expect(warnings[0]).toMatch(/^spheres\[1\]: "color" had no effect in version 1, and is renamed "v1_color_"/)
  expect(parseScene(serializeScene(scene)).scene).toEqual(scene)
})

test.each([
  [withSphere({ material: 'glas' }), 'spheres[1].material: there is no material "glas"'],
  [withSphere({ material: 'constructor' }), 'there is no material "constructor"'],
  [withSphere({ color: '#ff0000' }), 'spheres[1].color: must be three numbers'],
  [withSphere({ color: [0, -1, 0] }), 'spheres[1].color[1]: must be a number from 0'],
  [withSphere({ radius: 0 }), 'spheres[1].radius: must be a number other than 0'],
  [withSphere({ radius: '0,5' }), 'but is the text "0,5"'],
  [
    withSphere({ center: [0, 5, 1, 5, 2, 5] }),
    'spheres[1].center: must be three numbers, [x, y, z], but is a list of 6',
  ],
  [
    withMaterial({ type: 'lambertian', color: [0, -0.1, 0] }),
    'materials[0].color[1]: must be a number from 0 to 1, but is -0.1',
  ],
  [withMaterial({ type: 'metal', color: [255, 0, 0] }), 'materials[0].color[0]: must be a number from 0 to 1'],
  [withMaterial({ type: 'lambertian', color: [0, 0, 0], coat: 2 }), 'materials[0].coat: must be a number from 0 to 1'],
  [withMaterial({ type: 'lambertian', color: [0, 0, 0, 0] }), 'materials[0].color: must be three numbers'],
  [withMaterial({ type: 'lambertian', color: [0, 0, 0], checkerSize: 0 }), 'materials[0].checkerSize: must be'],
  [withMaterial({ id: 7, type: 'lambertian', color: [0, 0, 0] }), 'materials[0].id: must be text'],
  [{ materials: {} }, 'materials: must be a list'],
  [withMaterial({ type: 'plastic' }), 'materials[0].type: must be one of "lambertian"'],
  [{ materials: [...THREE_BALLS.materials, THREE_BALLS.materials[0]] }, 'materials[4].id: another material is called'],
  [{ camera: { ...CAMERA, focusDistance: 0 } }, 'camera.focusDistance: must be a number above 0'],
  [{ camera: { ...CAMERA, target: CAMERA.position } }, 'camera.target: must differ from camera.position'],
  [{ camera: undefined }, 'camera: must be an object, { … }, but is missing'],
  [{ render: { width: 16385 } }, 'render.width: must be a whole number from 1 to 16,384'],
  [{ render: { width: 16384, height: 16384 } }, 'over the limit of 67,108,864 pixels'],
  [{ render: { samples: 2 ** 20 + 1 } }, 'render.samples: must be a whole number from 1 to 1,048,576'],
  [{ render: { maxDepth: 1025 } }, 'render.maxDepth: must be a whole number from 1 to 1,024'],
  [{ version: 3 }, 'upgrade Orbray'],
  [{ version: 1.5 }, 'version: must be a whole number from 1 to 2'],
  [{ version: 1, spheres: [null] }, 'spheres[0]: must be an object'],
  [{ format: 'other' }, 'this is not an Orbray scene'],
])('names the place and the cause of fault %#', (changes, message) => {
  expect(() => parseScene(textOf(changes))).toThrow(message)
})

test.each([
  ['', 'the file is empty'],
  ['{\n "format": "orbray",\n}', 'line 3, column 1: expected a field name'],
  ['{ “format”: 1 }', 'straight double quotes'],
  ['{ "format": "orbray"', 'the file ends too early'],
])('says where %j is not JSON', (text, message) => {
  expect(() => parseScene(text)).toThrow(message)
})

describe('for any scene', () => {
  const coordinate = fc.double({ min: -1e30, max: 1e30, noNaN: true })
  const channel = coordinate.map(Math.abs)
  const sphere = fc.record(
    {
      name: fc.string({ unit: 'binary' }),
      center: fc.tuple(coordinate, coordinate, coordinate),
      radius: fc.double({ min: 1e-29, max: 1e30, noNaN: true }),
      material: fc.constantFrom('clay', 'glass'),
      color: fc.tuple(channel, channel, channel),
      hidden: fc.boolean(),
    },
    { requiredKeys: ['center', 'radius', 'material'], noNullPrototype: true },
  )

  test('a save comes back bit for bit, with one sphere a line', () => {
    const { scene: base } = parseScene(textOf())
    const property = fc.property(fc.array(sphere), (spheres) => {
      const text = serializeScene({ ...base, spheres })
      expect(parseScene(text).scene).toEqual({ ...base, spheres })
      expect(text.split('\n').filter((line) => line.startsWith('    { "') && line.includes('"radius"'))).toHaveLength(
        spheres.length,
      )
    })
    fc.assert(property, { seed: 1 })
  })

  test('a mutated file gives a clear error or a scene that saves and reopens', () => {
    const text = serializeScene(parseScene(textOf()).scene)
    const insert = fc.oneof(
      fc.string({ maxLength: 3 }),
      fc.constantFrom('null', '-', '1e999', '[]', '{}', '"__proto__": 1,'),
    )
    const property = fc.property(fc.integer({ min: 0, max: 1e6 }), fc.nat(8), insert, (place, cut, inserted) => {
      const at = place % text.length
      let scene
      try {
        scene = parseScene(text.slice(0, at) + inserted + text.slice(at + cut)).scene
      } catch (error) {
        return error instanceof InputError
      }
      return serializeScene(parseScene(serializeScene(scene)).scene) === serializeScene(scene)
    })
    fc.assert(property, { seed: 2, numRuns: 3000 })
  })
})

test('refuses bulk and depth before they exhaust the memory or the stack', () => {
  const start = textOf({ spheres: undefined }).slice(0, -1)
  expect(() => parseScene(`${start}, "spheres": [${'{"a":"]"},'.repeat(2_000_001)}`)).toThrow(
    'limit of 2,000,000 spheres',
  )
  // Commas and brackets count for nothing in text, whatever is escaped before them.
  const note = String.raw`"é\\\"[,\\"`
  expect(() => parseScene(`${start}, "notes": [${`${note},`.repeat(2_000_001)}0], "spheres": 1 }`)).toThrow(
    /^spheres: must/,
  )
  expect(() => parseScene(`${start}, "notes": ${note}, "spheres": [${`${note},`.repeat(2_000_000)}`)).toThrow(
    'limit of 2,000,000',
  )
  expect(() => parseScene(`${start}, "notes": [${'[],'.repeat(10_000_000)}`)).toThrow('limit of 10,000,000 lists')
  expect(() => parseScene(`${start}, "notes": ${'['.repeat(9999)}${']'.repeat(9999)} }`)).toThrow(
    '"notes" is nested deeper',
  )
})

test('an object may have 100,000 fields, wherever it stands and however short they are', () => {
  const withFields = (count) => textOf(withSphere({ notes: '?' })).replace('"?"', `{"":0${',"":0'.repeat(count - 1)}}`)
  expect(parseScene(withFields(100_000)).warnings).toHaveLength(1)
  expect(() => parseScene(withFields(100_001))).toThrow('limit of 100,000 fields in one object')
})

test('a scene that is saved in many pieces comes back whole', () => {
  const { scene } = parseScene(textOf())
  const spheres = Array.from({ length: 8000 }, (_, index) => ({ ...scene.spheres[0], radius: index + 1 }))
  expect(parseScene(serializeScene({ ...scene, spheres })).scene.spheres).toEqual(spheres)
})

test('a long file may nest an unknown field as deep as a short one', () => {
  const nested = (levels) => JSON.parse('['.repeat(levels) + ']'.repeat(levels))
  for (const padding of ['', ' '.repeat(3_000_000)]) {
    expect(parseScene(textOf(withSphere({ tree: nested(100) })) + padding).warnings).toHaveLength(1)
    expect(() => parseScene(textOf(withSphere({ tree: nested(101) })) + padding)).toThrow('limit of 100 levels')
  }
})

test.each([
  [1000, []],
  [1001, ['materials[0].id', 'spheres[0].name']],
])('names and keys of %i characters are kept whole, with short warnings for %j', (length, places) => {
  const name = 'n'.repeat(length)
  const materials = [{ id: name, type: 'glass' }]
  const sphere = { name, center: [0, 0, 0], radius: 1, material: name, [name]: 1 }
  const { scene, warnings } = parseScene(textOf({ materials, spheres: [sphere, sphere] }))
  expect(parseScene(serializeScene(scene)).scene).toMatchObject({ materials, spheres: [sphere, sphere] })
  expect(warnings).toEqual([
    expect.stringMatching(/unknown field "n{60}" /),
    ...places.map((place) => expect.stringContaining(`${place}: is over the limit of 1,000 characters`)),
  ])
})
