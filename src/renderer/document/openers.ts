import type { FileGrant } from '../../core/desktop-api'

type Opener = (file: FileGrant) => void | Promise<void>

const openers = new Map<string, Opener>()

/** Hands `open` the files with these endings, such as `csv`, that are dropped, opened or named at launch. */
export function registerOpener(endings: readonly string[], open: Opener): void {
  for (const ending of endings) openers.set(ending, open)
}

/** Undefined for a file that is to be read as a scene. */
export const openerFor = ({ name }: FileGrant): Opener | undefined =>
  openers.get(/\.(\w+)$/.exec(name)?.[1].toLowerCase() ?? '')
