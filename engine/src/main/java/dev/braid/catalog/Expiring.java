package dev.braid.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Cached answers of a source. Each caller loads under no lock, so that none waits for another's slow question. */
final class Expiring<K, V> {
    private static final int MAX_ENTRIES = 10_000;

    private final Cache<K, V> cache;
    private volatile Object generation = new Object();

    Expiring(int seconds) {
        this.cache = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumSize(MAX_ENTRIES)
                .expireAfterWrite(Duration.ofSeconds(seconds))
                .build();
    }

    Optional<V> cached(K key) {
        return Optional.ofNullable(cache.getIfPresent(key));
    }

    /** Asks anew. The answer is not kept if something was forgotten meanwhile, since it may be from before that. */
    Optional<V> reload(K key, Supplier<Optional<V>> loader) {
        Object started = generation;
        Optional<V> answer = loader.get();
        synchronized (this) {
            if (answer.isPresent() && started.equals(generation)) {
                cache.put(key, answer.get());
            } else {
                cache.invalidate(key);
            }
        }
        return answer;
    }

    V load(K key, Supplier<V> loader) {
        return reload(key, () -> Optional.of(loader.get())).orElseThrow();
    }

    synchronized void forget(Predicate<K> keys) {
        generation = new Object();
        cache.asMap().keySet().removeIf(keys);
    }
}
