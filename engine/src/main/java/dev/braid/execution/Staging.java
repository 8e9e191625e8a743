package dev.braid.execution;

import dev.braid.catalog.Source;
import dev.braid.remote.TableStatements;
import dev.braid.spi.Metadata;
import dev.braid.spi.TableName;
import dev.braid.spi.data.BraidException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * Names and drops staging tables. Each is noted in a {@link Scratch} directory before it is made, and only tables with
 * such a note are ever dropped: a write's own, and those whose writer died or lost its source.
 */
final class Staging {
    private static final String DIRECTORY_PREFIX = "braid-staging-";
    private static final String TABLE_PREFIX = "braid_staging_";
    private static final String PART = "_";
    private static final String NOTE = "table";
    private static final Duration DROP_TIMEOUT = Duration.ofSeconds(30);

    private final Path root;
    private final Scope engine;
    private final Watchdog watchdog;

    Staging(Path root, Scope engine, Watchdog watchdog) {
        this.root = root;
        this.engine = engine;
        this.watchdog = watchdog;
    }

    /** The means to stage a write. It costs nothing unless it is used. */
    Stage stage(Destination destination) {
        return stage(destination.source(), destination.table().remote().database());
    }

    Stage stage(Source source, String database) {
        return new Stage(source, database);
    }

    /** The table for one part of a write. It goes with the table that the write has reserved. */
    static TableName part(TableName reserved, long number) {
        return new TableName(reserved.database(), reserved.table() + PART + number);
    }

    /** Drops a staging table and its parts, as far as they exist. False if some are left. */
    boolean drop(Source source, TableName table) {
        try {
            for (TableName member : withParts(source, table)) {
                try {
                    ask(source, link -> link.call(() -> link.execute(TableStatements.drop(source, member))));
                } catch (BraidException e) {
                    // The writer of a part may have just dropped it.
                    if (withParts(source, member).contains(member)) {
                        throw e;
                    }
                }
            }
            return true;
        } catch (BraidException e) {
            LoggerFactory.getLogger(Staging.class)
                    .warn("The staging table {} is left for the next staged write to drop: {}", table, e.getMessage());
            return false;
        }
    }

    private List<TableName> withParts(Source source, TableName table) {
        Metadata metadata = source.dialect().metadata();
        return ask(source, link -> link.call(() -> metadata.tables(link.connection(), table.database()))).stream()
                .filter(name -> name.equals(table.table()) || name.startsWith(table.table() + PART))
                .map(name -> new TableName(table.database(), name))
                .toList();
    }

    // In a scope of its own, since the statement may have been cancelled, or its thread interrupted.
    private <T> T ask(Source source, Function<Link, T> work) {
        boolean interrupted = Thread.interrupted();
        try (Scope scope = engine.child()) {
            scope.stopAfter(DROP_TIMEOUT, "The source did not answer");
            try (Link link = new Links(watchdog).open(source, scope)) {
                return work.apply(link);
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The staging of one write. It is closed after the write's connection, since dropping takes one of its own. */
    final class Stage implements AutoCloseable {
        private final Source source;
        private final String database;
        private final List<Scratch> notes = new ArrayList<>();

        private Stage(Source source, String database) {
            this.source = source;
            this.database = database;
        }

        TableName reserveName() {
            String name = TABLE_PREFIX
                    + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
            try {
                Scratch own = Scratch.create(root, DIRECTORY_PREFIX);
                notes.add(own);
                Files.writeString(own.path().resolve(NOTE), heading() + name);
                notes.addAll(own.abandonedSiblings(DIRECTORY_PREFIX));
            } catch (IOException e) {
                throw Spools.diskFailure(root, e);
            }
            return new TableName(database, name);
        }

        @Override
        public void close() {
            for (Scratch note : notes) {
                if (settle(note)) {
                    note.delete();
                } else {
                    note.abandon();
                }
            }
        }

        private String heading() {
            return source.name() + "\n" + database + "\n";
        }

        /** Drops a note's table if it is in this database, and says whether the note has served its purpose. */
        private boolean settle(Scratch note) {
            try {
                // A crash or a full disk may have come before the text, and then no table was made.
                Path file = note.path().resolve(NOTE);
                String text = Files.exists(file) ? Files.readString(file) : "";
                return text.isEmpty()
                        || (text.startsWith(heading() + TABLE_PREFIX)
                                && drop(
                                        source,
                                        new TableName(
                                                database,
                                                text.substring(heading().length()))));
            } catch (IOException e) {
                return false;
            }
        }
    }
}
