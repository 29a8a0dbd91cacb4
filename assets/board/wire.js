// Reads the messages that kernelscope/board/wire.py packs, and keeps their blobs for the next reply.

const utf8 = new TextDecoder();

export class Wire {
  blobs = new Map();

  /** The names of the blobs that the server need not send again. */
  get held() {
    return [...this.blobs.keys()];
  }

  /** The reply in `bytes`, or null if it refers to a blob that is no longer held. */
  unpack(bytes) {
    let at = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
    const { body, blobs } = JSON.parse(utf8.decode(bytes.subarray(4, at)));
    for (const [name, length] of blobs) {
      if (!this.blobs.has(name)) this.blobs.set(name, { bytes: bytes.slice(at, at + length), views: {} });
      at += length;
    }
    const used = new Map();
    let whole = true;
    const decode = (value) => {
      if (!value || typeof value !== "object") return value;
      if (Array.isArray(value)) return value.map(decode);
      if (value.$number) return Number(value.$number);
      if (!value.$blob) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, decode(item)]));
      const blob = this.blobs.get(value.$blob);
      if (!blob) return (whole = false);
      used.set(value.$blob, blob);
      return (blob.views[`${value.form}${value.shape}`] ??= view(blob.bytes, value));
    };
    const reply = decode(body);
    this.blobs = used;
    return whole ? reply : null;
  }
}

function view(bytes, { form, shape }) {
  if (form === "bytes") return bytes;
  if (form === "text") return utf8.decode(bytes);
  const flat = new (form === "float32" ? Float32Array : Float64Array)(bytes.buffer);
  if (shape.length === 1) return flat;
  return Array.from({ length: shape[0] }, (_, row) => flat.subarray(row * shape[1], (row + 1) * shape[1]));
}
