import { randomUUID } from 'node:crypto';
import { Refusal } from './server.ts';

/** The part of Azure's blob storage that the artifact and cache clients use. */
export function serveBlobs(server) {
  const blobs = new Map();

  function open({ query, token }, id) {
    if (!blobs.has(id)) throw new Refusal(404, 'The specified blob does not exist.');
    if (query.sig !== blobs.get(id).signature) throw new Refusal(403, 'Signature did not match.');
    if (token) throw new Refusal(400, 'A signed URL takes no Authorization header.');
    return blobs.get(id);
  }

  function put(request, id) {
    const blob = open(request, id);
    const { comp, blockid } = request.query;
    if (comp === 'block') blob.blocks.set(blockid, request.bytes);
    else if (comp === 'blocklist') {
      const ids = [...String(request.bytes).matchAll(/<Latest>(.*?)<\/Latest>/g)];
      blob.bytes = Buffer.concat(ids.map(([, block]) => blob.blocks.get(block)));
    } else blob.bytes = request.bytes;
    blob.type = request.headers['x-ms-blob-content-type'] ?? blob.type;
    return { status: 201 };
  }

  function get(request, id) {
    const { bytes, type } = open(request, id);
    return { body: bytes, headers: { 'content-type': type } };
  }

  server.routes.push(['blob', /^PUT \/account\/blobs\/(.+)$/, put], ['blob', /^GET \/account\/blobs\/(.+)$/, get]);

  return function createBlob(bytes, type = 'application/octet-stream') {
    const [id, signature] = [randomUUID(), randomUUID()];
    const url = `${server.url}/account/blobs/${id}?sig=${signature}`;
    blobs.set(id, { url, signature, bytes, type, blocks: new Map() });
    return blobs.get(id);
  };
}
