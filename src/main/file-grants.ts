import { basename } from 'node:path'
import type { FileGrant } from '../core/desktop-api'
import { formatOfPath } from '../core/image-formats'
import { InputError } from '../core/input-error'

const grants: FileGrant[] = []

/** Lets the window use a file. Call it only with a path that came from the user or from the app itself. */
export function grant(path: string, { isExample = false } = {}): FileGrant {
  const known = grants.find((given) => given.location === path && given.isExample === isExample)
  if (known) return known
  const isReadOnly = isExample || formatOfPath(path) === 'png'
  const name = basename(path, isExample ? '.orbray' : '')
  const made = { id: grants.length, name, location: path, isExample, isReadOnly }
  grants.push(made)
  return made
}

export function grantedPath(id: number, use: 'read' | 'write'): string {
  const given = grants.find((candidate) => candidate.id === id)
  if (!given || (use === 'write' && given.isReadOnly)) throw new InputError(`The window may not ${use} that file.`)
  return given.location
}
