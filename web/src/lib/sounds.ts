import { prefs } from "./prefs";

/** Hertz, start and length in seconds, and loudness. */
type Note = [number, number, number, number];

// biome-ignore format: a tune a line
const TUNES = {
  turn: [[587, 0, 0.18, 0.2], [880, 0.13, 0.4, 0.2]],
  dice: [[190, 0, 0.04, 0.25], [240, 0.09, 0.04, 0.2], [170, 0.2, 0.04, 0.2], [210, 0.27, 0.05, 0.12]],
  gain: [[1319, 0, 0.08, 0.08], [1760, 0.07, 0.25, 0.08]],
  loss: [[392, 0, 0.1, 0.12], [294, 0.09, 0.22, 0.12]],
  card: [[523, 0, 0.07, 0.08], [659, 0.06, 0.07, 0.08], [784, 0.12, 0.14, 0.08]],
  jail: [[311, 0, 0.16, 0.14], [233, 0.17, 0.16, 0.14], [156, 0.34, 0.35, 0.18]],
  set: [[523, 0, 0.5, 0.1], [659, 0.08, 0.5, 0.1], [784, 0.16, 0.5, 0.1], [1319, 0.3, 0.6, 0.1]],
  hotel: [[98, 0.2, 0.2, 0.4], [147, 0.2, 0.12, 0.2], [1568, 0.42, 0.5, 0.08]],
  rent: [[220, 0, 0.3, 0.2], [233, 0, 0.3, 0.14], [110, 0.22, 0.6, 0.28], [117, 0.22, 0.6, 0.16]],
  out: [[392, 0, 0.3, 0.16], [370, 0.28, 0.3, 0.16], [349, 0.56, 0.3, 0.16], [262, 0.84, 0.8, 0.2]],
  chat: [[988, 0, 0.09, 0.06]],
  win: [[523, 0, 0.2, 0.16], [659, 0.14, 0.2, 0.16], [784, 0.28, 0.2, 0.16], [1047, 0.42, 0.7, 0.16]],
} satisfies Record<string, Note[]>;

let audio: AudioContext | undefined;

/** Browsers allow sound only after a touch or a key. */
export function unlockSounds(): void {
  const unlock = () => {
    if (!prefs.value.sound || !("AudioContext" in window)) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  addEventListener("click", unlock);
  addEventListener("keydown", unlock);
}

export function sound(tune: keyof typeof TUNES, strength = 1): void {
  if (audio?.state !== "running" || !prefs.value.sound) return;
  for (const [frequency, start, length, loudness] of TUNES[tune]) {
    const at = audio.currentTime + start;
    const voice = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain
      .setValueAtTime(loudness * strength, at)
      .exponentialRampToValueAtTime(0.001, at + length);
    voice.connect(volume).connect(audio.destination);
    voice.onended = () => volume.disconnect();
    voice.start(at);
    voice.stop(at + length);
  }
}
