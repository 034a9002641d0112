import { HOTEL } from "../protocol/facts";

/** Seen from a corner: a lit front, a shaded side and a roof. */
function House() {
  return (
    <svg class="house" viewBox="0 0 20 20" aria-hidden="true">
      <path class="rim" d="M2.5 18.5v-8H1l5.5-8h7.5l5 7h-1.2v7l-6.3 2z" />
      <path class="wall" d="M2.5 18.5v-9l4-6 5 7v8z" />
      <path class="shade" d="M11.5 18.5v-8l6.3-1.5v7.5z" />
      <path class="roof" d="M6.5 2.5H14l5 7-7.3 1.5z" />
      <path class="lights" d="M5.5 18.5V13h3v5.5z" />
    </svg>
  );
}

function Hotel() {
  return (
    <svg class="hotel" viewBox="0 0 30 24" aria-hidden="true">
      <path class="rim" d="M2 22.5V8l3-3h5V1.5h9V4h7l2.5 2v14L22 22.5z" />
      <path class="wall" d="M2 22.5V8h20v14.5zM10 8V1.5h7V8z" />
      <path class="shade" d="M22 22.5V8l6.5-2v14zM17 8V1.5h2V7z" />
      <path class="roof" d="M2 8l3-3h5v3zm15 0 2-1V4h7l2.5 2L22 8z" />
      <path
        class="lights"
        d="M4.5 10.5h3v3h-3zm6 0h3v3h-3zm6 0h3v3h-3zm-12 5.5h3v3h-3zm6 0h3v6.5h-3zm6 0h3v3h-3zM12.2 3.5h2.6v2.6h-2.6z"
      />
    </svg>
  );
}

export function Buildings({ level }: { level: number }) {
  if (level === HOTEL) return <Hotel />;
  return (
    <>
      {Array.from({ length: level }, (_, at) => (
        <House key={at} />
      ))}
    </>
  );
}
