package dev.braid.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.Session;
import dev.braid.cli.Demo;
import dev.braid.testkit.engine.TestHome;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.EOFError;
import org.jline.reader.Parser.ParseContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditingIT {
    private static final Demo DEMO = Demo.start(TestHome.checkout());
    private static final StatementParser PARSER = new StatementParser("exit"::equals);

    @AfterAll
    static void stop() {
        DEMO.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            sele^                                                       | select
            SELECT DATE_FOR^                                            | DATE_FORMAT
            SWITCH sho^                                                 | shop show
            SELECT * FROM crm.^                                         | crm.public.
            USE crm.pu^                                                 | crm.public
            SELECT * FROM crm.public.c^                                 | crm.public.customers
            SELECT * FROM `crm`.public.`r^                              | `crm`.public.`revenue`
            SELECT * FROM orde^                                         | orders order
            SELECT prod^ FROM orders                                    | product
            SELECT c.c^ FROM orders o JOIN crm.public.customers AS c    | c.country
            SELECT * FROM orders, crm.public.customers c WHERE c.n^     | c.name
            SELECT * FROM nowhere.^                                     | ""
            """)
    void completesAtTheCursor(String input, String expected) {
        List<Candidate> candidates = new ArrayList<>();
        try (Session session = DEMO.engine().openSession()) {
            session.use("shop", "main");
            new NameCompleter(session)
                    .complete(
                            null,
                            PARSER.parse(input.replace("^", ""), input.indexOf('^'), ParseContext.COMPLETE),
                            candidates);
        }
        assertThat(String.join(" ", candidates.stream().map(Candidate::value).toList()))
                .isEqualTo(expected);
    }

    @Test
    void enterEndsOnlyAWholeStatementOrACommand() {
        for (String whole : List.of("SELECT 1;", "SELECT 1\\G -- note", "exit", "")) {
            assertThat(PARSER.parse(whole, 0, ParseContext.ACCEPT_LINE).line()).isEqualTo(whole);
        }
        for (String part : List.of("SELECT 1", "SELECT ';", "SELECT 1 -- ;", "SELECT 1; SELECT")) {
            assertThatThrownBy(() -> PARSER.parse(part, 0, ParseContext.ACCEPT_LINE))
                    .isInstanceOf(EOFError.class);
        }
    }

    @Test
    void theHistoryHoldsNoPassword() {
        MaskedHistory history = new MaskedHistory();
        history.add("CREATE CATALOG c PROPERTIES ('jdbc_url' = 'jdbc:x://h?password=marker',\n'password' = 'marker');");
        assertThat(history.get(0)).contains("jdbc:x://h").doesNotContain("marker");
    }
}
