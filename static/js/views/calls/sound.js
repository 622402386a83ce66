/** Quiet card and chip sounds, made from noise, a win's bells, and the Stickperson's voice. */

import { calledText } from "../../words/calls.js";
import { gettext, language } from "../../words/i18n.js";

/** @import { Room, View } from "../../pages/room.js" */

/**
 * A browser allows sound only after a tap or a key.
 * @type {{context: AudioContext, noise: AudioBuffer} | null}
 */
let audio = null;

/** @param {Room} room */
function unlock(room) {
  if (navigator.userActivation?.isActive === false) return;
  prime(room);
  if (audio) return void (audio.context.state === "running" || audio.context.resume().catch(() => {}));
  const context = new AudioContext();
  const noise = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
  noise.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  audio = { context, noise };
}

/** @param {Room} room */
const isAudible = (room) => audio?.context.state === "running" && room.choices.sound && !document.hidden;

/**
 * @param {Room} room
 * @param {{pitch: number, ring: number, lasts: number, volume: number}} burst
 * @param {number} [delay] Seconds.
 */
function play(room, { pitch, ring, lasts, volume }, delay = 0) {
  if (!audio || !isAudible(room)) return;
  const { context, noise } = audio;
  const at = context.currentTime + delay;
  const source = new AudioBufferSourceNode(context, { buffer: noise });
  const filter = new BiquadFilterNode(context, {
    type: "bandpass",
    frequency: pitch * (0.94 + Math.random() * 0.12),
    Q: ring,
  });
  const fade = new GainNode(context, { gain: 0 });
  fade.gain.setValueAtTime(0, at).linearRampToValueAtTime(volume, at + lasts / 10);
  fade.gain.exponentialRampToValueAtTime(0.001, at + lasts);
  source.connect(filter).connect(fade).connect(context.destination);
  source.start(at, 0, lasts);
}

const CHIP = { pitch: 3400, ring: 14, lasts: 0.05, volume: 0.9 };
const SLIDE = { pitch: 2200, ring: 0.7, lasts: 0.16, volume: 0.06 };
const SNAP = { pitch: 1100, ring: 1.2, lasts: 0.07, volume: 0.22 };

/**
 * One chip set on another.
 * @param {Room} room
 * @param {number} [delay] Seconds.
 */
export function clink(room, delay = 0) {
  play(room, CHIP, delay);
  play(room, { ...CHIP, pitch: 4300, volume: 0.45 }, delay + 0.045);
}

/** The notes of a win, in semitones above the first, for each size of it. */
const CHIMES = [
  [0, 7],
  [0, 4, 7, 12],
  [0, 4, 7, 12, 16, 19, 24],
];
const FIRST_NOTE_HZ = 523.25;

/**
 * Small bells, rising.
 * @param {Room} room
 * @param {number} size From 1 to 3.
 */
export function chime(room, size) {
  if (!audio || !isAudible(room)) return;
  const { context } = audio;
  CHIMES[size - 1].forEach((semitones, index) => {
    const at = context.currentTime + index * 0.085;
    const frequency = FIRST_NOTE_HZ * 2 ** (semitones / 12);
    const bell = new OscillatorNode(context, { type: "triangle", frequency });
    const fade = new GainNode(context, { gain: 0 });
    fade.gain.setValueAtTime(0, at).linearRampToValueAtTime(0.09, at + 0.008);
    fade.gain.exponentialRampToValueAtTime(0.001, at + 0.9);
    bell.connect(fade).connect(context.destination);
    bell.start(at);
    bell.stop(at + 0.9);
  });
}

/** A voice on this device: one from the network would send every call to another company. */
function localVoice() {
  const voices = window.speechSynthesis?.getVoices().filter((voice) => voice.localService) ?? [];
  const regions = { "zh-hans": ["zh-cn"], "zh-hant": ["zh-tw", "zh-hk"] }[language] ?? [
    navigator.language.toLowerCase(),
  ];
  const spoken = [...regions, language.slice(0, 2)].filter((code) => code.startsWith(language.slice(0, 2)));
  const speaks = (/** @type {string} */ code) =>
    voices.filter((voice) => voice.lang.toLowerCase().replace("_", "-").startsWith(code));
  const fitting = spoken.flatMap(speaks);
  return fitting.find((voice) => voice.default) ?? fitting[0];
}

/** @param {Room} room */
const wantsVoice = ({ choices }) => choices.sound && choices.voice && "speechSynthesis" in window;

let primed = false;

/**
 * An iPhone speaks later only if it first speaks during a tap.
 * @param {Room} room
 */
function prime(room) {
  if (primed || !wantsVoice(room)) return;
  primed = true;
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}

/** @param {Room} room @param {string} text */
function speak(room, text) {
  const voice = audio && wantsVoice(room) && !document.hidden && localVoice();
  if (!voice) return;
  // One call may finish over the next, but the voice must never fall behind the cards.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  speechSynthesis.speak(
    Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 1.1 }),
  );
}

/** @param {Room} room @returns {View} */
export function sound(room) {
  // An iPhone sends no click for a tap on the bare felt.
  for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, () => unlock(room), true);
  // Some browsers load their voices only once asked.
  localVoice();
  let voiced = false;
  /**
   * @param {typeof SNAP} burst
   * @param {number} times
   * @param {number} apart Seconds.
   */
  const repeat = (burst, times, apart) => {
    for (let time = 0; time < times; time++) play(room, burst, time * apart);
  };
  return {
    draw() {
      const was = voiced;
      voiced = wantsVoice(room);
      if (was && !voiced) speechSynthesis.cancel();
      if (!voiced || was) return;
      if (audio) speak(room, calledText(room.state));
      // Whoever asked a phone for the voice would take its silence for a fault. A TV has its button.
      else if (matchMedia("(pointer: coarse)").matches && room.state.you.tag)
        room.tell(gettext("Tap anywhere to hear the calls."));
    },
    hear(message, before) {
      const { type } = message;
      if (type === "call" && message.calls === room.state.calls) speak(room, calledText(room.state));
      if (type === "bets" && !message.ready && message.seat !== room.state.you.seat) clink(room);
      if (type === "card") play(room, SNAP);
      if (type === "dealt") repeat(SLIDE, before.dealt.player ? 1 : 4, 0.13);
      if (type === "shuffling") repeat({ ...SNAP, volume: 0.08 }, 12, 0.05);
    },
  };
}
