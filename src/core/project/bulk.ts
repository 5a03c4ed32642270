import { InputError } from '../input-error'
import { LIMITS } from '../scene/limits'
import { grouped } from './schema'

/** `JSON.parse` gets through any shorter text quickly and in little memory. */
const HARMLESS_LENGTH = 16_000_000
/** Room for the most spheres, each with a material of its own. */
const MOST_CONTAINERS = 5 * LIMITS.spheres
const MOST_VALUES = 25 * LIMITS.spheres

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from('"\\,[]{}', (mark) =>
  mark.charCodeAt(0),
)

export function checkSphereCount(count: number): void {
  if (count > LIMITS.spheres)
    throw new InputError(`spheres: there are more than the limit of ${grouped(LIMITS.spheres)} spheres`)
}

/** Counts what a long JSON text holds without building it, which could take minutes and all the memory. */
export function refuseBulk(text: string): void {
  if (text.length < HARMLESS_LENGTH) return
  let [depth, containers, values, spheres] = [0, 0, 0, 1]
  let isInSpheres = false
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code === QUOTE) {
      if (depth === 1) isInSpheres = text.startsWith('"spheres"', at)
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++
    } else if (code === COMMA) {
      if (depth === 2 && isInSpheres) checkSphereCount(++spheres)
      if (++values > MOST_VALUES) throw tooMany(MOST_VALUES, 'values')
    } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      depth++
      if (++containers > MOST_CONTAINERS) throw tooMany(MOST_CONTAINERS, 'lists and objects')
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) {
      depth--
    }
  }
}

const tooMany = (most: number, what: string) =>
  new InputError(`the file holds more than the limit of ${grouped(most)} ${what}`)
