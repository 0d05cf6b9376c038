// Played by an <audio> element: an iPhone's silent switch mutes Web Audio, but not that.

const RATE = 8000;
const TUNES = { chime: [660, 880, 1320], call: [988, 1319] };
const BUZZES = { chime: [200, 100, 200], call: [80, 60, 80] };

const player = new Audio();
const files = {};
let allowed = false;

// A WAV file of bells, struck one after another.
function ring(pitches) {
  const length = Math.round(RATE * (0.05 + pitches.length * 0.4));
  const samples = Uint8Array.from({ length }, (_, index) => {
    const strike = (pitch, order) => {
      const age = index / RATE - order * 0.18;
      return age < 0 ? 0 : Math.sin(2 * Math.PI * pitch * age) * Math.exp(-6 * age);
    };
    return 128 + 85 * pitches.map(strike).reduce((sum, each) => sum + each, 0);
  });
  const words = (...numbers) => new Uint32Array(numbers);
  const format = [words(16), new Uint16Array([1, 1]), words(RATE, RATE), new Uint16Array([1, 8])];
  const parts = ["RIFF", words(36 + length), "WAVEfmt ", ...format, "data", words(length), samples];
  return URL.createObjectURL(new Blob(parts, { type: "audio/wav" }));
}

function start(tune) {
  player.src = files[tune] ??= ring(TUNES[tune] ?? []);
  return player.play();
}

export function play(tune) {
  if (!allowed || localStorage.quiet) return;
  navigator.vibrate?.(BUZZES[tune]);
  // A phone that has slept may want another tap first.
  start(tune).catch(({ name }) => (allowed &&= name !== "NotAllowedError"));
}

// An element may play unasked only once it has played for a tap.
addEventListener("click", () => {
  if (allowed || localStorage.quiet) return;
  allowed = true;
  start("silence").catch(() => {});
  document.body.toggleAttribute("data-ui-sound", true);
});
