// Serves the gallery and the examples until it is interrupted.
import { PACKAGE, SITE } from './folders.js';
import { serve } from './serve.js';

const { url } = await serve({ '/package/': PACKAGE, '/': SITE }, Number(process.env.PORT ?? 8000));
console.log(`gallery   ${url}\nthree.js  ${url}package/examples/three/\nPixiJS    ${url}package/examples/pixi/`);
