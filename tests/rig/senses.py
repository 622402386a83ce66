"""What a page says aloud, plays and buzzes."""

# A test machine has no voice and no motor, so these stand in and note what they are asked.
SENSES = """
    Object.assign(window, { spoken: [], buzzes: 0, sounds: 0, bells: 0 });
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    Object.defineProperty(window, "speechSynthesis", { value: {
        getVoices: () => [
            { lang: "en-US", localService: false, default: true },
            { lang: "en-US", localService: true },
        ],
        // As on an iPhone, nothing is said until something has been said in a tap.
        speak({ text, voice }) {
            this.allowed ||= ["click", "touchend", "keydown"].includes(window.event?.type);
            if (this.allowed && text) spoken.push(voice.localService ? text : "by the network");
        },
        cancel() {},
    } });
    navigator.vibrate = () => buzzes++;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...when) {
        sounds++;
        start.apply(this, when);
    };
    const ring = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) {
        bells++;
        ring.apply(this, when);
    };
"""


def with_senses(page):
    page.add_init_script(SENSES)
