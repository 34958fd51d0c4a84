// Where the scripts and the tests find things.
import { fileURLToPath } from 'node:url';

export const PACKAGE = fileURLToPath(new URL('..', import.meta.url));
export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const BUILD = `${ROOT}build-web/`;
export const SITE = `${BUILD}site/`;
export const NATIVE_LOFX = `${ROOT}build/bin/lofx`;
