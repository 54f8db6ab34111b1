// Runs the WebAssembly module, and is all the operating system that it has: two streams, a clock and a source of
// chance. The first message brings the module and the game, and each later one is an order.

const NOT_SUPPORTED = 52;
const STANDARD_OUTPUT = 1;

/** @typedef {{memory: WebAssembly.Memory} & Record<"_initialize" | "install" | "obey", (length?: number) => void>} Exports */

/** @type {Exports} */
let runtime;
let input = new Uint8Array();
/** @type {Uint8Array<ArrayBuffer>[]} */
let output = [];

const view = () => new DataView(runtime.memory.buffer);
/** @type {(start: number, length: number) => Uint8Array<ArrayBuffer>} */
const memory = (start, length) => new Uint8Array(runtime.memory.buffer, start, length);

/**
 * Reads or writes each of a list of buffers, and stores how many bytes that came to.
 * @param {(buffer: Uint8Array<ArrayBuffer>, stream: number) => number} move
 * @returns {(stream: number, list: number, count: number, result: number) => number}
 */
const transfer = (move) => (stream, list, count, result) => {
  let total = 0;
  for (let at = list; at < list + 8 * count; at += 8) {
    total += move(memory(view().getUint32(at, true), view().getUint32(at + 4, true)), stream);
  }
  view().setUint32(result, total, true);
  return 0;
};

const SYSTEM = {
  fd_read: transfer((buffer) => {
    const part = input.subarray(0, buffer.length);
    buffer.set(part);
    input = input.subarray(part.length);
    return part.length;
  }),
  fd_write: transfer((buffer, stream) => {
    if (stream === STANDARD_OUTPUT) output.push(buffer.slice());
    else console.warn(new TextDecoder().decode(buffer));
    return buffer.length;
  }),
  /** @type {(clock: number, precision: bigint, result: number) => number} */
  clock_time_get(_clock, _precision, result) {
    view().setBigUint64(result, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  },
  /** @type {(start: number, length: number) => number} */
  random_get(start, length) {
    crypto.getRandomValues(memory(start, length));
    return 0;
  },
};

/**
 * Whatever else the module asks for, such as a file, is refused.
 * @param {Record<string, Function>} known
 * @param {number} refusal
 */
const orRefusing = (known, refusal) => new Proxy(known, { get: (_, name) => known[String(name)] ?? (() => refusal) });

/** @param {string} base64 Of gzipped bytes. */
function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * @param {"install" | "obey"} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function call(name, bytes) {
  [input, output] = [bytes, []];
  runtime[name](bytes.length);
  const decoder = new TextDecoder();
  return output.map((part) => decoder.decode(part, { stream: true })).join("");
}

/** @param {{runtime: string, bundle: string}} parts */
async function start(parts) {
  /** @type {(count: number, size: number) => number} */
  const environ_sizes_get = (count, size) => (memory(count, 4).fill(0), memory(size, 4).fill(0), 0);
  const imports = {
    wasi_snapshot_preview1: orRefusing({ ...SYSTEM, environ_sizes_get, environ_get: () => 0 }, NOT_SUPPORTED),
    env: orRefusing({}, -NOT_SUPPORTED),
  };
  const [{ instance }, bundle] = await Promise.all([
    unpack(parts.runtime).then((bytes) => WebAssembly.instantiate(bytes, imports)),
    unpack(parts.bundle),
  ]);
  runtime = /** @type {Exports} */ (instance.exports);
  runtime._initialize();
  call("install", new Uint8Array(bundle));
}

self.onmessage = ({ data: parts }) => {
  const started = start(parts);
  self.onmessage = async ({ data: order }) => {
    try {
      await started;
      self.postMessage({ outcome: JSON.parse(call("obey", new TextEncoder().encode(JSON.stringify(order)))) });
    } catch (error) {
      self.postMessage({ crash: String(error) });
    }
  };
};
