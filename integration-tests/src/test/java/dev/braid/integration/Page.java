package dev.braid.integration;

import dev.braid.testkit.engine.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README, or a page of the manual. */
record Page(Path file) {
    private static final Pattern FENCED = Pattern.compile("(?ms)^ *```([^\\n]*)\\n(.*?)^ *```$");

    /** A fenced block, with what follows its opening fence and the line of that. */
    record Block(String language, String text, long line) {}

    static List<Page> all() throws IOException {
        Path checkout = TestHome.checkout();
        try (Stream<Path> docs = Files.walk(checkout.resolve("docs"))) {
            return Stream.concat(Stream.of(checkout.resolve("README.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md") && Files.exists(file))
                    .map(Page::new)
                    .toList();
        }
    }

    /** The blocks whose language starts with a word. */
    List<Block> blocks(String language) throws IOException {
        String text = Files.readString(file);
        return FENCED.matcher(text)
                .results()
                .map(block -> new Block(
                        block.group(1).strip(),
                        block.group(2),
                        text.substring(0, block.start(2)).lines().count()))
                .filter(block -> block.language().split(" ")[0].equals(language))
                .toList();
    }

    @Override
    public String toString() {
        return TestHome.checkout().relativize(file).toString();
    }
}
