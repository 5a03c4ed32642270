import { access, constants } from 'node:fs/promises'
import { dirname } from 'node:path'
import { InvalidArgumentError } from 'commander'
import { formatOfPath, IMAGE_FORMATS } from '../../core/image-formats'
import { fileError } from '../file-error'

/** A commander parser for a whole number in a range. */
export const wholeNumber = (least: number, most: number) => (text: string) => {
  const value = /^\d+$/.test(text) ? Number(text) : NaN
  if (value >= least && value <= most) return value
  throw new InvalidArgumentError(`It must be a whole number from ${least} to the limit of ${most}.`)
}

/** A commander parser for a decimal number in a range. */
export const decimal = (least: number, most: number) => (text: string) => {
  const value = /^[+-]?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : NaN
  if (value >= least && value <= most) return value
  throw new InvalidArgumentError(`It must be a number from ${least} to ${most}.`)
}

export const IMAGE_ENDINGS = Object.values(IMAGE_FORMATS)
  .map(({ endings }) => `.${endings[0]}`)
  .join(', ')

export function imagePath(path: string): string {
  if (formatOfPath(path)) return path
  throw new InvalidArgumentError(`It must end in one of ${IMAGE_ENDINGS}.`)
}

/** Finds a wrong output folder before the work, and not after it. */
export async function checkWritable(path: string): Promise<void> {
  try {
    await access(dirname(path), constants.W_OK)
  } catch (error) {
    throw fileError(path, 'cannot be written', error)
  }
}

/** The options that were given, so that spreading them replaces nothing else. */
export const given = <Values extends object>(values: Values): Partial<Values> =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<Values>
