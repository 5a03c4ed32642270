/** A fault in what the user gave. Its message is complete, and is shown without a stack trace. */
export class InputError extends Error {
  override name = 'InputError'
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))
