// Follows /v1/events. EventSource cannot send a token, so this reads the stream with fetch.
import { request } from "./api.js";

const RETRY_AFTER = 3000;

/**
 * @param {ReadableStream<BufferSource>} body
 * @param {(event: AlertEvent) => void} onEvent
 */
async function read(body, onEvent) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("data: ")) onEvent(JSON.parse(line.slice(6)));
  }
}

/**
 * Reconnects until `signal` aborts, and misses nothing in between.
 * @param {number} after
 * @param {AbortSignal} signal
 * @param {(event: AlertEvent) => void} onEvent
 */
export async function followEvents(after, signal, onEvent) {
  while (!signal.aborted) {
    try {
      const { body } = await request(`events?after=${after}`, { signal });
      if (!body) return;
      await read(body, (event) => {
        after = event.seq;
        onEvent(event);
      });
    } catch {
      // The page polls as well, and reports what is wrong.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}
