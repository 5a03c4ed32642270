import { describe, expect, test } from 'vitest'
import { materialsOf } from '../../testing/importing'
import { ball } from '../../testing/scenes'
import { checkScene } from '../project/parse'
import { distance, type Vec3 } from '../vector'
import { carryCavities, makeHollow, withCavities } from './cavities'
import { NEW_SCENE } from './defaults'
import {
  extractParts,
  insertBeside,
  insertParts,
  removeSpheres,
  renameSpheres,
  setCoordinate,
  setFlag,
  setRadius,
  updateSpheres,
} from './edits'
import { findFreeSpot } from './free-spot'
import { makeUnique, removeUnusedMaterials, renameMaterial, updateMaterials, withType } from './materials'
import { focalLengthOf, setSettings, verticalFovOf } from './settings'
import { restOnGround } from './ground'
import type { Scene } from './types'

const ground = NEW_SCENE.spheres[0]
const glass = { id: 'Glass', type: 'glass', ior: 1.5, fresnel: 'exact' } as const
const red = { id: 'Red', type: 'lambertian', color: [1, 0, 0] } as const
const scene: Scene = {
  ...NEW_SCENE,
  materials: [...NEW_SCENE.materials, glass, red],
  spheres: [
    ground,
    { center: restOnGround(ground, 11, 11, 1), radius: 1, material: 'Glass' },
    { center: [0, 5, 0], radius: 1, material: 'Red' },
    { center: [0, 5, 3], radius: 2, material: 'Red' },
  ],
}
const gapToGround = ({ center, radius }) => distance(center, ground.center) - ground.radius - radius

describe('spheres', () => {
  test('an edit that changes nothing gives the same scene, and so no undo step', () => {
    expect(setRadius(scene, [1, 2], () => 1)).toBe(scene)
    expect(setFlag(scene, [1], 'hidden', false)).toBe(scene)
    expect(renameSpheres(scene, [1], ' ')).toBe(scene)
    expect(setSettings(scene, 'camera', { ...scene.camera })).toBe(scene)
    expect(updateMaterials(scene, new Set(['Red']), (material) => ({ ...material }))).toBe(scene)
  })

  test('resizing keeps a resting sphere on the curved ground, a floating one in place, and the ground level', () => {
    const { spheres } = setRadius(scene, [1, 2], () => 3)
    expect(gapToGround(spheres[1])).toBeCloseTo(0, 9)
    expect(spheres[2].center).toEqual([0, 5, 0])
    expect(setRadius(scene, [0], () => 5000).spheres[0].center).toEqual([0, -5000, 0])
  })

  test.each([0, 1e-99, 1e99, -Infinity])('a radius or coordinate of %d leaves a valid scene', (value) => {
    const resized = setRadius(scene, [0, 1, 2], () => value)
    const edited = setCoordinate(resized, [3], 0, () => value)
    expect(() => checkScene(edited)).not.toThrow()
  })

  test('duplicates stand beside each other, on the ground', () => {
    const once = insertBeside(scene, extractParts(scene, [1]))
    const twice = insertBeside(once.scene, extractParts(scene, [1]))
    const [first, second] = twice.scene.spheres.slice(4)
    expect([first.center[0], second.center[0]]).toEqual([13.2, 15.4])
    expect(gapToGround(second)).toBeCloseTo(0, 9)
    expect(twice.selection).toEqual([5])
    expect(twice.scene.materials).toBe(scene.materials)
  })

  test('edits take more spheres than a call takes arguments', () => {
    const spheres = Array.from({ length: 200_000 }, (_, x) => ball([x, 0, 0], 0.4, 'Red'))
    const all = [...spheres.keys()]
    const { scene: doubled } = insertBeside({ ...scene, spheres }, { spheres, materials: [red] })
    const resized = setRadius(doubled, all, () => 0.1)
    expect(removeSpheres(resized, all).spheres).toHaveLength(200_000)
  })
})

describe('hollow glass', () => {
  const hollow = makeHollow(scene, [1, 2])

  test('only solid glass gets a cavity', () => {
    expect(hollow.spheres.map(({ radius }) => radius)).toEqual([1000, 1, -0.9, 1, 2])
    expect(makeHollow(hollow, [1, 2]).spheres).toHaveLength(5)
  })

  test('a cavity may be a bubble or have a negative radius, and may stand anywhere in the list', () => {
    const at = (radius: number, material = 'Glass', x = 0) => ({ center: [x, 5, 0] as Vec3, radius, material })
    const air = { id: 'Air', type: 'glass', ior: 1 / 1.5, fresnel: 'schlick' } as const
    const spheres = [at(-0.4), at(1), at(0.5), at(0.9, 'Air'), at(-0.4, 'Glass', 9)]
    const nested: Scene = { ...NEW_SCENE, materials: [air, { ...air, id: 'Glass', ior: 1.5 }], spheres }
    expect([[1], [2], [0]].map((indices) => withCavities(nested, indices))).toEqual([[1, 3], [2, 0], [0]])
    expect(carryCavities(nested, setRadius(nested, [1], () => 2).spheres)[3].radius).toBe(1.8)
    expect(removeSpheres(nested, [1, 2]).spheres).toEqual([spheres[4]])
  })

  test('the cavity follows its shell', () => {
    const [, shell, cavity] = carryCavities(hollow, setRadius(hollow, [1], () => 2).spheres)
    expect(cavity).toMatchObject({ center: shell.center, radius: -1.8 })
    expect(removeSpheres(hollow, [1]).spheres).toHaveLength(3)
    const [copy, copiedCavity] = insertBeside(hollow, extractParts(hollow, [1])).scene.spheres.slice(5)
    expect(copiedCavity).toMatchObject({ center: copy.center, radius: -0.9 })
  })

  test.each([
    [{}, [0, 1, 0]],
    [{ color: [0, 0, 1] }, [0, 0, 1]],
    [{ material: 'Red' }, undefined],
  ])("a cavity with %o takes its shell's colour only if they looked alike", (own, color) => {
    const before = updateSpheres(hollow, [2], (cavity) => ({ ...cavity, ...own }))
    const after = updateSpheres(before, [1], (shell) => ({ ...shell, color: [0, 1, 0] }))
    expect(carryCavities(before, after.spheres)[2].color).toEqual(color)
  })
})

describe('materials', () => {
  test('a pasted material whose name is taken by another gets a new name, once', () => {
    const parts = { spheres: [scene.spheres[2]], materials: [{ ...red, color: [0.5, 0, 0] as const }] }
    const pasted = insertParts(insertParts(scene, parts).scene, parts).scene
    expect(pasted.materials.map(({ id }) => id)).toEqual(['Ground', 'Glass', 'Red', 'Red 2'])
    expect(pasted.spheres.slice(3).map(({ material }) => material)).toEqual(['Red', 'Red 2', 'Red 2'])
  })

  test('a new name is not that of another pasted material', () => {
    const materials = [
      { ...red, color: [0.5, 0, 0] as const },
      { ...glass, id: 'Red 2' },
    ]
    const spheres = materials.map(({ id }) => ({ ...ground, material: id }))
    const pasted = insertParts(scene, { spheres, materials }).scene
    expect(materialsOf(checkScene(pasted)).slice(-2)).toEqual(['Red 3', 'Red 2'])
  })

  test('make unique copies only what is shared with others', () => {
    expect(materialsOf(makeUnique(scene, [1, 2]))).toEqual(['Ground', 'Glass', 'Red 2', 'Red'])
    expect(makeUnique(scene, [2, 3])).toBe(scene)
  })

  test('renaming carries the spheres along, and refuses a taken or empty name', () => {
    expect(checkScene(renameMaterial(scene, 'Red', 'Ruby')).spheres[3].material).toBe('Ruby')
    expect(() => renameMaterial(scene, 'Red', 'Glass')).toThrow('already')
    expect(() => renameMaterial(scene, 'Red', '')).toThrow('needs a name')
  })

  test('a new type drops the old fields and keeps unknown ones', () => {
    const noted = { ...scene, materials: [{ ...red, note: 'mine' }] }
    const { materials } = updateMaterials(noted, new Set(['Red']), (each) => withType(each, 'glass', { fuzz: 1 }))
    expect(materials).toEqual([{ id: 'Red', type: 'glass', ior: 1.5, fresnel: 'schlick', note: 'mine' }])
  })

  test('only unused materials are removed', () => {
    expect(removeUnusedMaterials(scene, 'Red')).toBe(scene)
    expect(removeUnusedMaterials(removeSpheres(scene, [1])).materials.map(({ id }) => id)).toEqual(['Ground', 'Red'])
  })
})

describe('settings', () => {
  test('what a file may not hold is refused', () => {
    const { camera, render } = scene
    expect(() => setSettings(scene, 'camera', { ...camera, target: camera.position })).toThrow('camera.target')
    expect(() => setSettings(scene, 'render', { ...render, width: 16_384, height: 16_384 })).toThrow('limit')
    expect(() => updateMaterials(scene, new Set(['Red']), () => ({ ...red, color: [2, 0, 0] }))).toThrow('color')
  })

  test('a 50 mm lens sees 27 degrees', () => {
    expect(verticalFovOf(50)).toBeCloseTo(26.99, 2)
    expect(focalLengthOf(90)).toBeCloseTo(12, 12)
  })
})

describe('a free spot', () => {
  test('thirty spheres in a row each rest on the ground and touch no other', () => {
    let filling = NEW_SCENE
    for (let count = 0; count < 30; count++) {
      const spot = findFreeSpot(filling)
      expect(gapToGround(spot)).toBeCloseTo(0, 9)
      for (const other of filling.spheres.slice(1))
        expect(distance(spot.center, other.center)).toBeGreaterThan(spot.radius + other.radius)
      filling = { ...filling, spheres: [...filling.spheres, { ...spot, material: 'Ground' }] }
    }
  })

  test('is in the air when the camera looks at the sky', () => {
    const camera = { ...NEW_SCENE.camera, target: [0, 30, 0] as Vec3 }
    expect(findFreeSpot({ ...NEW_SCENE, camera }).center).toEqual([0, 30, 0])
  })
})
