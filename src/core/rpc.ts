import { createBirpc, type BirpcReturn } from 'birpc'
import type * as z from 'zod/mini'
import { InputError } from './input-error'

/** The functions on the other side of a port. Those that answer nothing also have `asEvent`, which does not wait. */
export type Remote<Functions extends object> = BirpcReturn<Functions, object>

/** What a DOM port and an Electron port have in common. */
export interface Port {
  postMessage(message: unknown): void
  start(): void
  close(): void
  on(name: 'message' | 'close', listener: (event: { data: unknown }) => void): unknown
}

export class Disconnected extends InputError {
  override message = 'The render service keeps stopping. The machine may be out of memory.'
}

/** Offers `functions` over a port, and gives the other side's. Calls that are open when it closes throw `Disconnected`. */
export function connect<Theirs extends object>(port: Port, functions: object): Remote<Theirs> {
  let isClosed = false
  // With no prototype, there is no `constructor` to call.
  const remote = createBirpc<Theirs, object>(Object.assign(Object.create(null), functions), {
    post: (message) => (isClosed ? queueMicrotask(hangUp) : port.postMessage(message)),
    on: (listener) => void port.on('message', ({ data }) => listener(data)),
    timeout: -1,
  })
  const hangUp = () => {
    isClosed = true
    void remote.$rejectPendingCalls(({ reject }) => reject(new Disconnected()))
  }
  port.on('close', hangUp)
  port.start()
  return remote
}

/** Makes a function that sees only the payloads that `schema` accepts. */
export const checked =
  <Payload, Answer>(schema: z.ZodMiniType<Payload>, serve: (payload: Payload) => Answer) =>
  (payload: unknown): Answer => {
    const parsed = schema.safeParse(payload)
    if (!parsed.success) throw new InputError('The request is malformed.')
    return serve(parsed.data)
  }

/** The functions of a contract as their server writes them: at once, or in their own time. */
export type Served<Functions> = {
  [Name in keyof Functions]: Functions[Name] extends (...payload: infer Payload) => infer Answer
    ? (payload: Payload[0]) => Answer | Promise<Answer>
    : never
}
