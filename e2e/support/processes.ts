import { readdirSync, readFileSync } from 'node:fs'

/** From Linux's /proc. Undefined for a process that has ended, even if it still waits to be reaped. */
function parentOf(pid: number): number | undefined {
  try {
    const [state, parent] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ')
    return state === 'Z' ? undefined : Number(parent)
  } catch {
    return undefined
  }
}

export const isRunning = (pid: number): boolean => parentOf(pid) !== undefined

/** A process and all that descend from it. */
export function familyOf(root: number): number[] {
  const children = readdirSync('/proc')
    .map(Number)
    .filter((pid) => parentOf(pid) === root)
  return [root, ...children.flatMap(familyOf)]
}
