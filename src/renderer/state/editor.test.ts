import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { applyPatches, enablePatches } from 'immer'
import { expect, test } from 'vitest'
import { makeHollow } from '../../core/scene/cavities'
import { extractParts, insertBeside, removeSpheres, setRadius } from '../../core/scene/edits'
import { patchesBetween } from '../../core/scene/patches'
import { ball, sceneOf } from '../../testing/scenes'
import { edit, hasUnsavedChanges, loadScene, redo, reloadScene, select, undo, useEditor } from './editor'

setFlagsFromString('--expose-gc')
enablePatches()
const collectGarbage = () => new Promise(setImmediate).then(() => runInNewContext('gc')())
const { getState } = useEditor
const row = (length) => Array.from({ length }, (_, z) => ball([0, 0, 3 * z], 1))
const open = (count) => sceneOf({ note: count, materials: [{ id: 'it', type: 'glass' }], spheres: row(count) })
const change = (apply) => () => edit('Edit', ({ scene }) => ({ scene: apply(scene) }))
const duplicate = () => edit('Duplicate', ({ scene, selection }) => insertBeside(scene, extractParts(scene, selection)))
/** Copies, so as to keep no scene alive. */
const seen = ({ scene, identities: { ids }, selection } = getState()) => ({ ...scene, ids, selection })

test.each([
  ['a resize', change((scene) => setRadius(scene, [0, 3], () => 2)), [1, 3, 4, 5], [4]],
  ['a delete', change((scene) => removeSpheres(scene, [0, 3])), [3, 4], [4]],
  ['Make Hollow', change((scene) => makeHollow(scene, [0, 2])), [1, 6, 3, 4, 7, 5], [4]],
  ['a duplicate', duplicate, [1, 3, 4, 5, 6], [6]],
  ['a reload of as many spheres', () => reloadScene(open(4)), [1, 3, 4, 5], [4]],
  ['a run of reloads', () => [2000, 3].map(open).forEach(reloadScene), [1, 2, 3], []],
])('spheres keep their identities through %s, and its undo and redo', async (_, act, ids, selected) => {
  loadScene(open(5))
  change((scene) => removeSpheres(scene, [1]))()
  select([2])
  const before = seen()
  act()
  const after = seen()
  expect([after.ids, after.selection.map((index) => after.ids[index])]).toEqual([ids, selected])
  expect(applyPatches(structuredClone(before), structuredClone(patchesBetween(before, after)))).toEqual(after)
  for (const travel of [undo, redo]) {
    await collectGarbage()
    travel()
    expect(seen()).toEqual(travel === undo ? before : after)
    expect(seen().spheres[1]).toBe((travel === undo ? before : after).spheres[1])
  }
})

test('small edits do not keep their old lists alive, and undoing them all comes back to the saved scene', async () => {
  loadScene(open(5000))
  const lists = Array.from({ length: 200 }, (_, nth) => {
    change((scene) => (nth % 2 ? removeSpheres(scene, [nth, 4000]) : setRadius(scene, [nth], () => 2)))()
    return [getState().scene.spheres, getState().identities.ids].map((list) => new WeakRef(list))
  })
  await collectGarbage()
  // Two of the 400 are the present ones. V8's optimiser may hold those of an edit that it has been compiling.
  expect(lists.flat().filter((list) => list.deref()).length).toBeLessThan(10)
  lists.forEach(undo)
  expect(hasUnsavedChanges(getState())).toBe(false)
})
