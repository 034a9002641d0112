import { lazy } from "./lazy";

/**
 * Drawn in the browser, so that a link with a secret key is never sent to the server for its
 * picture. The library is fetched on first use, and until then an empty square keeps the place.
 */
export const QrCode = lazy(
  () => import("./QrDrawing"),
  () => <svg class="qr" viewBox="0 0 1 1" aria-hidden="true" />,
);
