"""Synthesises the pack's WAVs: mono, 8-bit, 22,050 samples a second."""

import math
import random
import wave
from collections.abc import Callable
from pathlib import Path

SOUNDS = Path(__file__).resolve().parents[2] / "data/packs/salt_saint/sounds"
RATE = 22050

# A voice gives its sample at a time in seconds. It is asked for each time in order, so it may keep state.
Voice = Callable[[float], float]


def fade(time: float, rate: float, start: float = 0.0) -> float:
    return math.exp((start - time) * rate) if time >= start else 0.0


def sine(time: float, pitch: float) -> float:
    return math.sin(math.tau * pitch * time)


def glide(pitch: Voice, harmonics: list[float]) -> Voice:
    phase = 0.0

    def voice(time: float) -> float:
        nonlocal phase
        phase += math.tau * pitch(time) / RATE
        return sum(gain * math.sin(phase * number) for number, gain in enumerate(harmonics, 1))

    return voice


def noise(cutoff: Voice) -> Voice:
    dice = random.Random(1)
    level = 0.0

    def voice(time: float) -> float:
        nonlocal level
        level += (dice.uniform(-1, 1) - level) * (1 - math.exp(-math.tau * cutoff(time) / RATE))
        return level

    return voice


def clack() -> Voice:
    """A shell that breaks: three knocks, each higher than the last."""
    grit = noise(lambda _: 5000)
    knocks = [(0.0, 820), (0.045, 1130), (0.08, 1490)]
    return lambda t: (
        sum((sine(t, pitch) + 0.5 * sine(t, pitch * 2.3)) * fade(t, 90, at) for at, pitch in knocks)
        + grit(t) * fade(t, 30)
    )


def cry() -> Voice:
    """A gull: a quick rise, and a long rough fall."""
    throat = glide(lambda t: 900 + 750 * min(t / 0.04, 1) * fade(t, 3.5), [0.6, 1, 0.5, 0.25])
    return lambda t: throat(t) * (0.75 + 0.25 * sine(t, 70)) * min(t / 0.02, 1) * fade(t, 7)


def zap() -> Voice:
    """A spark: a falling buzz, chopped by crackle."""
    buzz = glide(lambda t: 110 + 1300 * fade(t, 28), [1, 0.5, 0.6, 0.3, 0.4])
    crackle = noise(lambda _: 8000)
    return lambda t: (0.5 * buzz(t) + crackle(t) * (1.6 if sine(t, 63) > 0.2 else 0.3)) * fade(t, 17)


def sluice() -> Voice:
    """A ratchet, and then the water."""
    water = noise(lambda t: 350 + 1300 * t)

    def voice(t: float) -> float:
        ratchet = sum(sine(t, 410 + 25 * tooth) * fade(t, 110, 0.07 * tooth) for tooth in range(6))
        return 0.6 * ratchet + 1.6 * water(t) * math.sin(math.pi * t / 0.6) ** 2

    return voice


def hymn() -> Voice:
    """The Saint: two voices a minor third apart, which sink by a semitone."""

    def singer(pitch: float) -> Voice:
        return glide(
            lambda t: pitch * (1 - 0.056 * min(max(t - 0.25, 0) / 0.2, 1)) * (1 + 0.009 * sine(t, 6)),
            [1, 0.7, 0.2, 0.05, 0.12],
        )

    low, high = singer(440), singer(523.3)
    return lambda t: (low(t) + 0.8 * high(t)) * math.sin(math.pi * t / 0.6)


def write(name: str, voice: Voice, seconds: float, peak: float) -> None:
    count = int(seconds * RATE)
    # The last hundredth of a second ramps down, so that no sound ends on a click.
    samples = [voice(index / RATE) * min((count - index) / (RATE / 100), 1) for index in range(count)]
    gain = peak * 127 / max(map(abs, samples))
    with wave.open(str(SOUNDS / f"{name}.wav"), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(1)
        file.setframerate(RATE)
        file.writeframes(bytes(128 + round(sample * gain) for sample in samples))


if __name__ == "__main__":
    write("clack", clack(), 0.14, 0.5)
    write("cry", cry(), 0.26, 0.25)
    write("zap", zap(), 0.17, 0.35)
    write("sluice", sluice(), 0.6, 0.7)
    write("hymn", hymn(), 0.6, 0.45)
