package dev.braid.testkit.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
    private final Random random;

    Dice(long seed) {
        // Random's first values are alike for neighbouring seeds.
        this.random = new Random(new SplittableRandom(seed).nextLong());
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String oneOf(String... choices) {
        return choices[below(choices.length)];
    }

    /** At most so many of the choices, in a random order. */
    <T> List<T> some(List<T> choices, int count) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return List.copyOf(shuffled.subList(0, Math.min(count, shuffled.size())));
    }

    <T> List<T> times(int count, Supplier<T> make) {
        return Stream.generate(make).limit(count).toList();
    }
}
