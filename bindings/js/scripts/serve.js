// A server of static files on this machine's loopback address, for trying things and for the tests.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, posix } from 'node:path';

/** @type {Record<string, string>} */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.css': 'text/css' };

/**
 * @param {Record<string, string>} folders by the prefix of their URLs; the first that matches is taken
 * @param {number} port 0 takes any that is free
 */
export async function serve(folders, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      const path = posix.normalize(decodeURIComponent(request.url?.split('?')[0] ?? '/')).replace(/\/$/, '/index.html');
      const [prefix, folder] = Object.entries(folders).filter(([each]) => path.startsWith(each))[0];
      const body = await readFile(join(folder, path.slice(prefix.length)));
      response.writeHead(200, {
        'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
        // These two give the benchmark a fine clock.
        'cross-origin-opener-policy': 'same-origin',
        'cross-origin-embedder-policy': 'require-corp',
      }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}/`, close: () => server.close().closeAllConnections() };
}
