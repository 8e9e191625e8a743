package dev.braid.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.Result;
import dev.braid.Script;
import dev.braid.Session;
import dev.braid.cli.Demo;
import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.testkit.engine.TestHome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each page's {@code sql} blocks in order, on a new demo. A block marked {@code sql server} needs a server of the
 * reader's own, so it is only parsed.
 */
class DocumentationIT {
    static List<Page> pagesWithSql() throws IOException {
        List<Page> pages = new ArrayList<>();
        for (Page page : Page.all()) {
            if (!page.blocks("sql").isEmpty()) {
                pages.add(page);
            }
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pagesWithSql")
    void everyExampleWorks(Page page) throws IOException {
        List<String> failures = new ArrayList<>();
        try (Demo demo = Demo.start(TestHome.checkout());
                Session session = demo.engine().openSession()) {
            for (Page.Block block : page.blocks("sql")) {
                assertThat(block.language()).as("%s:%d", page, block.line()).isIn("sql", "sql server");
                for (Script.Statement statement : Script.parse(block.text()).statements()) {
                    try {
                        if (block.language().equals("sql")) {
                            run(session, statement.sql());
                        } else {
                            parse(session, statement.sql());
                        }
                    } catch (BraidException e) {
                        failures.add(page + ":" + (block.line() + statement.line()) + ": " + e.getMessage());
                    }
                }
            }
        }
        assertThat(failures).isEmpty();
    }

    private static void run(Session session, String sql) {
        try (Result result = session.execute(sql)) {
            while (result.nextBatch() != null) {
                // An error may come with any batch.
            }
        }
    }

    /** A query's text is read only when it is planned, which then fails on the catalog that is not here. */
    private static void parse(Session session, String sql) {
        try {
            session.prepare(sql).describe();
        } catch (BraidException e) {
            if (e.code() == ErrorCode.SYNTAX_ERROR || e.code() == ErrorCode.INTERNAL_ERROR) {
                throw e;
            }
        }
    }
}
