// One request to the server.
import type { Progress } from "./protocol";

/** The status is 0 when no answer came. */
export class RequestError extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export interface RequestOptions {
  signal?: AbortSignal;
  keepalive?: boolean;
  onProgress?: (progress: Progress) => void;
}

const NO_ANSWER = "The server did not answer: it may have stopped, or the network is down.";

/** Gives what `read` makes of a successful response. */
export async function request<Body>(
  address: string,
  init: RequestInit,
  read: (response: Response) => Promise<Body>,
): Promise<Body> {
  try {
    // A page that was opened with a password in its address may not fetch relative to that.
    const response = await fetch(new URL(address, location.origin + location.pathname), init);
    if (response.ok) return await read(response);
    const reason =
      response.status === 413 ? "The request is larger than the server takes." : (await response.text()).trim();
    throw new RequestError(reason || `The server answered with status ${response.status}.`, response.status);
  } catch (error) {
    throw error instanceof TypeError ? new RequestError(NO_ANSWER, 0) : error;
  }
}

/** Reads lines of JSON: reports of progress, and then the answer or a failure. */
async function readLines<Answer>(response: Response, onProgress: (progress: Progress) => void): Promise<Answer> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    const lines = piece.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const message = JSON.parse(line);
      if (message.failure) throw new RequestError(message.failure, message.status);
      if (!message.progress) return message;
      onProgress(message.progress);
    }
  }
  throw new RequestError(NO_ANSWER, 0);
}

export function post<Answer>(
  call: string,
  members: object,
  { onProgress, ...options }: RequestOptions = {},
): Promise<Answer> {
  const body = JSON.stringify({ ...members, progress: onProgress && true }, (_, value) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
  const init = { method: "POST", headers: { "Content-Type": "application/json" }, body, ...options };
  return request(call, init, (response) => (onProgress ? readLines<Answer>(response, onProgress) : response.json()));
}
