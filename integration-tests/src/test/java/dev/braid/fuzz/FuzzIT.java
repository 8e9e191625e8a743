package dev.braid.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.code_intelligence.jazzer.Jazzer;
import dev.braid.Script;
import dev.braid.clickhouse.RowBinaryFuzz;
import dev.braid.integration.ChildJvm;
import dev.braid.mysql.RowPacketsFuzz;
import dev.braid.postgresql.BinaryCopyFuzz;
import dev.braid.spi.data.Values;
import dev.braid.sql.Lexer;
import dev.braid.sql.Token;
import dev.braid.testkit.engine.TestHome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the fuzz targets: briefly on inputs that once broke them and on seeded ones, and in the long form under Jazzer. */
class FuzzIT {
    private static final int SECONDS = Integer.getInteger("braid.fuzz.seconds", 45);
    private static final long SEED = Long.getLong("braid.fuzz.seed", 1);
    private static final int MUTANTS = Integer.getInteger("braid.fuzz.mutants", 400);

    /** A target, and text that gives Jazzer a start. */
    enum Target {
        STATEMENTS(StatementFuzz.class),
        SCRIPTS(
                ScriptFuzz.class,
                "SELECT 'a;' /* ; */; SET PASSWORD = \"x\"\\G -- ;",
                "'jdbc_url' = 'jdbc:x://u:p@h/?password={p}'"),
        TYPE_NAMES(TypeNameFuzz.class, "ARRAY<DECIMAL(9, 2)>", "datetime(6)", "varchar(9)"),
        VALUES(ValueFuzz.class, "\010-12.5e1", "\0162020-02-29 23:59:59.123456789"),
        POSTGRESQL(BinaryCopyFuzz.class, "\010\0\0\0\012\0\1\0\0\0\0\0\2\0\7"),
        MYSQL(RowPacketsFuzz.class, "\3\3\0\0\1\00212", "\0152020-02-29 23:59:59.123456"),
        CLICKHOUSE(RowBinaryFuzz.class, "\027\1\0\2ab");

        private final Class<?> type;
        private final String[] seeds;

        Target(Class<?> type, String... seeds) {
            this.type = type;
            this.seeds = seeds;
        }

        void run(byte[] input) {
            try {
                type.getMethod("fuzzerTestOneInput", byte[].class).invoke(null, (Object) input);
            } catch (ReflectiveOperationException e) {
                String shown = this == STATEMENTS ? new String(input, UTF_8) : Values.toHex(input);
                throw new AssertionError(this + " => " + shown + "\n" + e.getCause(), e.getCause());
            }
        }
    }

    @ParameterizedTest
    @CsvFileSource(resources = "findings.txt", delimiterString = " => ", quoteCharacter = '\0')
    void anInputThatOnceBrokeATargetIsReadOrRefused(Target target, String input) {
        target.run(input.startsWith("0x") ? Values.fromHex(input) : input.getBytes(UTF_8));
    }

    @ParameterizedTest
    @EnumSource
    void randomBytesAreReadOrRefused(Target target) {
        Random random = new Random(SEED);
        for (int i = 0; i < 500; i++) {
            byte[] input = new byte[random.nextInt(40)];
            random.nextBytes(input);
            target.run(input);
        }
    }

    // Jazzer changes bytes, and so seldom gets past the parser. This changes words, and reaches the planner.
    @Test
    void statementsWithWordsChangedAreRunOrRefused() throws IOException {
        Random random = new Random(SEED);
        List<List<Token>> seeds =
                StatementFuzz.seeds().stream().map(Lexer::tokens).toList();
        SoftAssertions all = new SoftAssertions();
        for (int i = 0; i < MUTANTS; i++) {
            List<Token> words = new ArrayList<>(seeds.get(random.nextInt(seeds.size())));
            List<Token> donor = seeds.get(random.nextInt(seeds.size()));
            int at = random.nextInt(words.size());
            int from = random.nextInt(donor.size());
            for (int tries = 0; tries < 50 && !areAlike(words.get(at), donor.get(from)); tries++) {
                from = random.nextInt(donor.size());
            }
            boolean many = random.nextBoolean();
            words.subList(at, end(words, at, many ? random.nextInt(4) : 1)).clear();
            words.addAll(at, donor.subList(from, end(donor, from, many ? random.nextInt(6) : 1)));
            String sql = words.stream().map(Token::toString).collect(Collectors.joining(" "));
            all.check(() -> Target.STATEMENTS.run(sql.getBytes(UTF_8)));
        }
        all.assertAll();
    }

    @Tag("long")
    @ParameterizedTest
    @EnumSource
    void jazzerFindsNothing(Target target) throws Exception {
        assumeTrue(System.getProperty("braid.fuzz.target", target.name()).equalsIgnoreCase(target.name()));
        Path folder =
                TestHome.checkout().resolve("integration-tests/target/fuzz").resolve(target.name());
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        for (String seed : target == Target.STATEMENTS ? StatementFuzz.seeds() : List.of(target.seeds)) {
            Files.writeString(corpus.resolve("seed" + seed.hashCode()), seed);
        }
        String sanitizers = "com.code_intelligence.jazzer.sanitizers.";
        List<String> arguments = List.of(
                "--target_class=" + target.type.getName(),
                "--instrumentation_includes=dev.braid.**",
                // These two report any input that reaches SQL or a pattern, as a query's does by design.
                "--disabled_hooks=" + sanitizers + "SqlInjection" + File.pathSeparator + sanitizers + "RegexInjection",
                "--reproducer_path=" + folder,
                "-artifact_prefix=" + folder + "/",
                "--keep_going=20",
                "-max_total_time=" + SECONDS,
                "-max_len=600",
                "-timeout=60",
                corpus.toString());
        try (ChildJvm jazzer = new ChildJvm(List.of("-Xmx512m"), Jazzer.class, arguments)) {
            String output = jazzer.output();
            Files.writeString(folder.resolve("log.txt"), output);
            assertThat(output.lines().filter(line -> line.startsWith("== Java Exception")))
                    .as("See %s, and add each crash file there to findings.txt", folder)
                    .isEmpty();
        }
    }

    private static boolean areAlike(Token one, Token other) {
        return one.type() == other.type()
                && Script.keywords().contains(one.text()) == Script.keywords().contains(other.text());
    }

    /** The end of so many words, where all that is in brackets counts as one. */
    private static int end(List<Token> words, int from, int count) {
        int at = from;
        for (int depth = 0, left = count; at < words.size() && (left > 0 || depth > 0); at++) {
            depth += words.get(at).is("(") ? 1 : words.get(at).is(")") ? -1 : 0;
            if (depth < 0) {
                break;
            }
            left -= depth == 0 ? 1 : 0;
        }
        return at;
    }
}
