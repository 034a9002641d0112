export function Fingerprint({ fingerprint }: { fingerprint: string | null }) {
  if (!fingerprint) return null;
  return (
    <div class="stack">
      <small class="muted">
        The server is bound to its secret by this fingerprint, and each player's browser adds random
        text, so nobody picks the dice. You can verify every throw when the game is over.
      </small>
      <p class="hash">{fingerprint}</p>
    </div>
  );
}
