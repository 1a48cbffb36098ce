// Questions to `odds serve`, which sends lines of progress and then the reply.

/** @param {ReadableStream<Uint8Array>} body */
async function* documents(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + decoder.decode(part.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
  if (rest) yield JSON.parse(rest);
}

/** @type {import("./ask.js").Transport} */
export async function overHttp(question, { signal, onProgress }) {
  try {
    const response = await fetch("answer", {
      method: "POST",
      headers: { "Content-Type": "application/json", Accept: "application/x-ndjson" },
      body: JSON.stringify(question),
      signal,
    });
    let reply;
    for await (const each of response.body ? documents(response.body) : []) {
      if ("progress" in each) onProgress?.(each.progress);
      else reply = each;
    }
    if (reply) return reply;
  } catch {
    signal?.throwIfAborted();
  }
  throw new Error("The server did not answer. Check that it is still running.");
}
