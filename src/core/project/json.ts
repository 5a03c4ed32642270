import { printParseErrorCode, visit } from 'jsonc-parser'
import { InputError, messageOf } from '../input-error'

const CAUSES: Record<string, string> = {
  InvalidSymbol: 'this is not JSON; text needs straight double quotes, and numbers look like 0.5',
  InvalidNumberFormat: 'this is not a number; numbers look like 0.5',
  UnexpectedEndOfNumber: 'this number is incomplete; numbers look like 0.5',
  PropertyNameExpected: 'expected a field name in double quotes; is there a comma too many, or a decimal comma?',
  ValueExpected: 'expected a value; is there a comma too many?',
  ColonExpected: 'expected a colon',
  CommaExpected: 'expected a comma',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the closing }',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfString: 'a closing double quote is missing',
  InvalidEscapeCharacter: 'a backslash in text must be doubled',
  InvalidCharacter: 'text cannot hold a tab or another control character',
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** As `JSON.parse`, but a fault is reported with its line, its column and its likely cause. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    if (text.trim() === '') throw new InputError('the file is empty')
    throw new InputError(describeFault(text, messageOf(error)))
  }
}

function describeFault(text: string, engineMessage: string): string {
  let description = engineMessage
  try {
    visit(
      text,
      {
        onError(code, offset, _length, line, column) {
          const cause = offset >= text.length ? 'the file ends too early' : CAUSES[printParseErrorCode(code)]
          description = `line ${line + 1}, column ${column + 1}: ${cause ?? engineMessage}`
          throw new InputError(description)
        },
      },
      { disallowComments: true },
    )
  } catch {
    // Stopped at the first fault, or by nesting too deep to follow.
  }
  return description
}
